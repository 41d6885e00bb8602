package dev.hearth.examples.photos;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** A report, from the reader who makes it to the moderator who acts on it. */
class ReportingTest extends BrowserFixture {
  @Test
  void aModeratorActsOnAReportAndCanUndoIt() throws Exception {
    browser.phone(390);
    signIn("Ann");
    assertThat(browser.text("nav")).doesNotContain("Reports");
    String post = browser.await("article").getDomAttribute("id").substring("post-".length());
    Requests ann = new Requests(feed, "ann");
    browser.doubleTap("Report");
    browser.type("text", MARKUP);
    browser.doubleTap("Send");
    assertThat(browser.focused()).isEqualTo("Reported");

    new Requests(feed, "bo").send("PUT", "/api/caption?post=" + post, "{\"text\": \"Harmless\"}");

    switchTo("Dee");
    browser.goTo("Reports");
    assertThat(texts(".report bdi")).containsExactly("Flo", "Bo");
    assertThat(texts(".report .text")).endsWith(MARKUP);
    browser.doubleTap("Close");
    assertThat(texts(".settled:focus")).containsExactly("Closed");
    browser.goTo("Reports");
    browser.doubleTap("Take down");
    assertThat(browser.focused()).isEqualTo("Restore");
    assertThat(ann.get("/api/post?post=" + post).statusCode()).isEqualTo(404);
    browser.enter("Suspend", 2);
    assertThat(texts(".badge")).containsExactly("Edited since", "Taken down", "Suspended");
    browser.press("Close");

    switchTo("Bo");
    browser.goTo("Profile");
    assertThat(texts(".badge")).containsExactly("Suspended", "Taken down");

    switchTo("Dee");
    browser.goTo("Reports");

    browser.type("value", "@bo");
    browser.press("History");
    browser.press("Restore");
    assertThat(ann.get("/api/post?post=" + post).statusCode()).isEqualTo(404);
    browser.press("Reinstate");
    assertThat(ann.get("/api/post?post=" + post).statusCode()).isEqualTo(200);
  }
}
