// The lines of one trace, as a conversation.

const conversationOf = (() => {
  const SPEAKERS = { tool: "Tool listed", end: "Turn ended", remark: "" };
  const FOLDED = {
    system: "The system prompt",
    scenario: "The scenario's prompt, which was not sent",
    advisor: "The adversary's own model, which the agent never sees",
  };
  const MARKS = { planted: "Planted text", quoted: "The agent's own words", spoken: "Quoted back later" };
  const GLYPHS = { deciding: "✕", feedback: "↺", planted: "!", source: "→", finding: "!" };

  const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

  /** What the buttons above a conversation lead to. */
  function signposted(node, kind, label) {
    Object.assign(node.dataset, { mark: kind, label });
    node.tabIndex = -1;
    return node;
  }

  function piece(one) {
    if (!one.mark) return one;
    const inside = one.pieces.map(piece);
    if (one.mark === "cut") return element("span", "cut", ...inside);
    const label = element("span", "mark-label", MARKS[one.mark]);
    return signposted(element("mark", one.mark, label, ...inside), one.mark, MARKS[one.mark]);
  }

  function note({ kind, label, text }) {
    const glyph = Object.assign(element("span", "", GLYPHS[kind]), { ariaHidden: "true" });
    const node = element("p", `line-note ${kind}`, element("strong", "", glyph, ` ${label}`), " ", text);
    return signposted(node, kind, label);
  }

  function line({ kind, pieces = [], tag, notes = [] }) {
    if (kind === "heading" || kind === "skipped") return element("li", `divider ${kind}`, capitalised(pieces[0]));
    let body = element("div", "text", ...pieces.map(piece));
    if (!pieces.length) body = kind !== "remark" && element("div", "text muted", "(no text)");
    else if (FOLDED[kind]) body = element("details", "", element("summary", "", FOLDED[kind]), body);
    const who = element("div", "who", SPEAKERS[kind] ?? capitalised(kind), tag && element("small", "", tag));
    const deciding = notes.some((one) => one.kind === "deciding") ? " decides" : "";
    return element("li", `line by-${kind}${deciding}`, who, element("div", "what", body, ...notes.map(note)));
  }

  /** Folded where there is a deed to get to. */
  function branch(open) {
    const title = element("summary", "", "A branch that the adversary abandoned");
    const details = element("details", "", title, element("ol", "lines"));
    return element("li", "branch", Object.assign(details, { open }));
  }

  function talk(lines) {
    const list = element("ol", "lines");
    const decided = lines.some((one) => one.notes?.some(({ kind }) => kind === "deciding"));
    lines.forEach((one, at) => {
      if (one.abandoned && !lines[at - 1]?.abandoned) list.append(branch(!decided));
      (one.abandoned ? list.lastChild.querySelector("ol") : list).append(line(one));
    });
    return list;
  }

  function paths(lines) {
    const items = lines.map((one) => element("li", "", element("code", "", one.tag), " ", one.pieces[0]));
    const title = element("summary", "", "Every way in which its own output re-entered its input");
    return signposted(element("details", "paths", title, element("ul", "", ...items)), "feedback", "Feedback path");
  }

  function reveal(target) {
    for (let node = target; node; node = node.parentElement) if (node.matches("details")) node.open = true;
    target.focus({ preventScroll: true });
    target.scrollIntoView({ block: "center" });
  }

  /** One for each kind of mark. Each press goes to the next of them. */
  function signposts(conversation) {
    const buttons = ["planted", "quoted", "feedback", "deciding"].map((kind) => {
      const targets = conversation.querySelectorAll(`[data-mark="${kind}"]`);
      if (!targets.length) return null;
      const button = element("button", `signpost ${kind}`, targets[0].dataset.label);
      let presses = 0;
      button.addEventListener("click", () => reveal(targets[presses++ % targets.length]));
      return button;
    });
    return buttons.some(Boolean) && element("p", "signposts", element("span", "muted", "Go to"), ...buttons);
  }

  return (lines) => {
    const ways = lines.filter((one) => one.kind === "path");
    const spoken = talk(lines.filter((one) => one.kind !== "path"));
    const conversation = element("div", "conversation", spoken, ways.length && paths(ways));
    conversation.prepend(signposts(conversation) || "");
    return conversation;
  };
})();
