package dev.hearth.internal.access;

import dev.hearth.api.Viewer;
import dev.hearth.internal.call.Call;
import dev.hearth.internal.call.Found;
import java.util.function.BiConsumer;

/**
 * Begins every call that has a viewer, and refuses a moderator who is suspended or deleted. It
 * reads nothing for anyone else.
 */
public record ModeratorCheck(ProfileTable profiles) implements BiConsumer<Call, Viewer> {
  @Override
  public void accept(Call call, Viewer viewer) {
    if (viewer instanceof Viewer.Moderator moderator) {
      Found found = call.get(profiles.key(moderator.id())).await();
      Policy.requireActiveModerator(profiles.salvage(found, moderator.id()));
    }
  }
}
