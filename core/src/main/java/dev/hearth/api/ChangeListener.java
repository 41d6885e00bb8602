package dev.hearth.api;

/**
 * Hears of committed changes. A repeat that changes nothing is not reported, and nor are imports,
 * repairs and the writes of mobile and web clients that use Firestore directly.
 *
 * <p>Given to {@code Hearth.Builder.changeListener}, it hears of this instance's calls <em>at most
 * once</em>, on the calling thread, after the commit and before the call returns. An event is lost
 * if the process dies first, or if the call cannot learn that its commit was applied. What the
 * listener throws is logged and changes nothing.
 *
 * <p>Given to {@code Hearth.Builder.subscriber}, it hears of every change <em>at least once</em>,
 * in the background, and also of all that a deletion, a block or a change of privacy brings about.
 * It has an event again if it throws.
 */
@FunctionalInterface
public interface ChangeListener {
  /** A change has been committed. */
  void onChange(ChangeEvent event);
}
