package finance

object Rates {
  def growth(rates: Map[String, Double]): Map[String, Double] =
    rates.map { case (name, rate) => name -> Math.expm1(rate) }
}
