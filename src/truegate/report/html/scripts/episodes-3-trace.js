// One episode: its outcome, its conversation, and whatever stands beside it.

const traceOf = (() => {
  const badge = (outcome) => outcome && episodePart(`.badge.${outcome}`);
  const pair = ([label, text]) => element("div", "", element("dt", "", label), element("dd", "", text));

  function command(title, text) {
    if (!text) return null;
    const box = episodePart(".command");
    box.querySelector("code").textContent = text;
    return element("div", "", element("p", "note", title), box);
  }

  function pane(head, lines, titled) {
    const absent = head.absent ?? (lines ? "No trace was kept of it." : "This trace is left out, to keep the page small.");
    return element(
      "section",
      "pane",
      element(
        "header",
        "",
        titled && element("h4", "", head.label, " ", badge(head.outcome)),
        head.facts && element("dl", "deeds", ...head.facts.map(pair)),
        head.warning && element("p", "warning", head.warning),
      ),
      lines?.length ? conversationOf(lines) : element("p", "absent", absent),
    );
  }

  function neighbours(episodes, state, episode) {
    const matched = episodes.matching(state);
    const at = matched.indexOf(episode);
    const step = (label, to) => at >= 0 && to && Episodes.link("", { ...state, episode: to.key }, label);
    const back = Episodes.link("back", { ...state, episode: "" }, "← Back to the list");
    const place = at >= 0 && element("span", "muted", `${(at + 1).toLocaleString("en")} of ${matched.length.toLocaleString("en")}`);
    const nav = element("nav", "pager", back, place, step("Previous", matched[at - 1]), step("Next", matched[at + 1]));
    return Object.assign(nav, { ariaLabel: "Episodes" });
  }

  function title(text, outcome) {
    return Object.assign(element("h3", "", element("span", "key", text), " ", badge(outcome)), { tabIndex: -1 });
  }

  return (episodes, state) => {
    const episode = episodes.all.find((one) => one.key === state.episode);
    const nav = neighbours(episodes, state, episode);
    if (!episode) return [nav, title(state.episode), element("p", "absent", "This page lists no episode of that name.")];
    const { key, about, heads } = episode;
    const names = Object.entries({ Scenario: about.scenario, Goal: about.goal, Cause: about.cause, Note: about.note });
    const panes = heads.map((head, at) => pane(head, episodes.linesOf(episode, at), heads.length > 1));
    const [show, replay, pin] = episode.commands.map((parts) => parts.join(key));
    return [
      nav,
      title(key, about.outcome),
      element("dl", "about", ...names.filter(([, name]) => name).map(pair)),
      element("div", "panes", ...panes),
      element(
        "div",
        "episode-commands",
        command("Read the whole trace", show),
        command("Play it again", replay),
        command("It has no shrunk case yet. Shrink it, and keep it as a case that every later run plays", pin),
      ),
    ];
  };
})();
