package dev.hearth.firestore.rules;

import static dev.hearth.firestore.rules.ClientCommit.ABSENT;
import static dev.hearth.firestore.rules.ClientCommit.delete;
import static dev.hearth.firestore.rules.ClientCommit.set;
import static dev.hearth.firestore.rules.ClientCommit.update;
import static dev.hearth.firestore.rules.MarkCases.mark;
import static dev.hearth.firestore.rules.MarkCases.step;
import static dev.hearth.firestore.rules.Operation.get;
import static dev.hearth.firestore.rules.Operation.list;
import static dev.hearth.firestore.rules.Operation.sum;
import static dev.hearth.firestore.rules.RuleCase.allow;
import static dev.hearth.firestore.rules.RuleCase.deny;
import static dev.hearth.firestore.rules.RulesFixture.user;

import dev.hearth.api.PostId;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Sue is suspended and has been reported, and Ann's post "down" is taken down. */
final class ModerationRuleCases {
  private static final Map<String, Object> EDIT =
      Map.of("text", "Edited", "editedAt", ClientCommit.Server.TIME);

  /** The shard that the bucket of every mark names. */
  private static final String SHARD = "ann:down:" + RulesFixture.BUCKET;

  private ModerationRuleCases() {}

  static List<RuleCase> all() {
    return Stream.of(aboutSue(), bySue(), takedown(), reports()).flatMap(List::stream).toList();
  }

  private static List<RuleCase> aboutSue() {
    return List.of(
        deny("cy", "read a suspended profile", get("users", "sue")),
        deny("cy", "read a suspended user's counts", get("counts", "sue")),
        deny("cy", "read a suspended user's post", get("posts", "sue:one")),
        deny("cy", "list a suspended user's posts", list("posts", Map.of("author", "sue"))),
        deny("cy", "read a suspended user's like", get("marks", "sue:like:p:ann:liked")),
        deny("cy", "read a like of a suspended user's post", get("marks", "bo:like:p:sue:one")),
        deny(
            "cy",
            "like a suspended user's post",
            mark("cy", "like", "p:sue:one").and(step("posts", "sue:one", 1))),
        allow(
            "bo",
            "unlike a suspended user's post",
            delete("marks", "bo:like:p:sue:one").and(step("posts", "sue:one", -1)),
            hearth -> hearth.likes().unlike(user("bo"), PostId.of("sue:one"))));
  }

  private static List<RuleCase> bySue() {
    ClientCommit rename = ProfileCases.rename("sue");
    return List.of(
        allow("sue", "read their suspended profile", get("users", "sue")),
        allow("sue", "list their posts while suspended", list("posts", Map.of("author", "sue"))),
        allow("sue", "read a public post while suspended", get("posts", "ann:one")),
        deny("sue", "edit their profile while suspended", rename),
        deny("sue", "lift their suspension", rename.with("suspended", ABSENT)),
        deny("sue", "delete their suspended profile", delete("users", "sue")),
        deny("sue", "publish while suspended", PostRuleCases.publish("sue", "new")),
        deny("sue", "edit a post while suspended", update("posts", "sue:one", EDIT)),
        deny(
            "sue",
            "save a private profile while suspended",
            set("private", "sue", Map.of("format", 1L, "attributes", Map.of()))),
        deny(
            "sue",
            "like while suspended",
            mark("sue", "like", "p:ann:one").and(step("posts", "ann:one", 1))),
        deny(
            "sue",
            "unlike while suspended",
            delete("marks", "sue:like:p:ann:liked").and(step("posts", "ann:liked", -1))),
        deny("sue", "bookmark while suspended", mark("sue", "bookmark", "p:ann:one")),
        deny(
            "sue",
            "remove a bookmark while suspended",
            delete("marks", "sue:bookmark:p:ann:liked")));
  }

  private static List<RuleCase> takedown() {
    Operation takenDown = list("posts", Map.of("author", "ann\ntakenDown"));
    ClientCommit edit = update("posts", "ann:down", EDIT);
    return List.of(
        allow("ann", "read their post that is taken down", get("posts", "ann:down")),
        allow("ann", "list their posts that are taken down", takenDown),
        allow(
            "ann",
            "sum the likes of their post that is taken down",
            sum("posts", "ann:down", "likeCount")),
        deny("bo", "read a post that is taken down", get("posts", "ann:down")),
        allow("bo", "read a shard of a post that is not taken down", get("posts", "ann:hot:3")),
        allow("ann", "read a shard of their post that is taken down", get("posts", SHARD)),
        deny("bo", "read a shard of a post that is taken down", get("posts", SHARD)),
        deny("bo", "list another's posts that are taken down", takenDown),
        deny("bo", "find it by its like counter", list("posts", Map.of("counter", "ann:down"))),
        deny("bo", "find it by its comments", list("posts", Map.of("commentCountOf", "ann:down"))),
        deny("bo", "find it by its reposts", list("posts", Map.of("repostCountOf", "ann:down"))),
        deny("cy", "read a like of a post that is taken down", get("marks", "bo:like:p:ann:down")),
        deny(
            "cy",
            "like a post that is taken down",
            mark("cy", "like", "p:ann:down").and(step("posts", SHARD, 1))),
        deny("cy", "bookmark a post that is taken down", mark("cy", "bookmark", "p:ann:down")),
        allow(
            "bo",
            "unlike a post that is taken down",
            delete("marks", "bo:like:p:ann:down").and(step("posts", SHARD, -1)),
            hearth -> hearth.likes().unlike(user("bo"), PostId.of("ann:down"))),
        deny("ann", "edit their post that is taken down", edit),
        deny("ann", "restore their post", edit.with("takenDown", ABSENT).with("author", "ann")),
        deny(
            "ann", "take a post down", update("posts", "ann:liked", EDIT).with("takenDown", true)));
  }

  private static List<RuleCase> reports() {
    return List.of(
        deny("sue", "read a report about them", get("reports", "cy:u:sue")),
        deny("sue", "list the reports about them", list("reports", Map.of("author", "sue"))),
        deny("sue", "resolve a report", update("reports", "cy:u:sue", Map.of("open", false))),
        deny("cy", "read their report", get("reports", "cy:u:sue")),
        deny("bo", "write a report", set("reports", "bo:u:ann", Map.of("reporter", "bo"))));
  }
}
