package udftwin;

/** Something is wrong with what the user gave. The message is shown as it is. */
final class Refusal extends Exception {
  private static final long serialVersionUID = 1;

  Refusal(String message) {
    super(message);
  }
}
