package clickstream

object Sessions {

  /** A user's sessions, from the times of their events in any order. A pause over the timeout starts a new one. */
  def sessionCount(seconds: Seq[Long], timeoutMinutes: Int): Int = {
    require(timeoutMinutes > 0, "the timeout must be positive")
    if (seconds == null || seconds.isEmpty) {
      0
    } else {
      val times = seconds.sorted
      1 + times.zip(times.tail).count { case (before, after) => after - before > timeoutMinutes * 60L }
    }
  }
}
