// The list and its filters. They only ever change the address, and are drawn from it.

(function episodeList() {
  const data = document.getElementById("episode-data");
  if (!data) return;
  const PER_PAGE = 15;
  const episodes = new Episodes(JSON.parse(data.textContent));
  const [list, count, clear, rows, pages] = ["list", "count", "clear", "rows", "pages"].map((name) =>
    document.getElementById(`episode-${name}`),
  );
  const view = document.getElementById("episode");
  const search = list.querySelector("[name=q]");
  const figure = (number) => number.toLocaleString("en");

  /** How many each choice would leave, given the other filters. */
  function tally(state, name) {
    const counts = new Map();
    for (const { about } of episodes.matching({ ...state, [name]: "" })) {
      for (const value of new Set(["", about[name]])) counts.set(value, (counts.get(value) ?? 0) + 1);
    }
    return (value) => figure(counts.get(value) ?? 0);
  }

  function drawFilters(state) {
    const outcomes = tally(state, "outcome");
    for (const radio of list.querySelectorAll("[name=outcome]")) {
      radio.checked = radio.value === state.outcome;
      radio.parentElement.querySelector("output").textContent = outcomes(radio.value);
    }
    for (const select of list.querySelectorAll("select")) {
      const [chosen, counted] = [state[select.name], tally(state, select.name)];
      const values = new Set(episodes.all.map((one) => one.about[select.name]));
      select.parentElement.hidden = values.size < 2 && !chosen;
      select.replaceChildren(new Option("All", ""));
      for (const value of values.add(chosen)) {
        if (value) select.add(new Option(`${value} (${counted(value)})`, value));
      }
      select.value = chosen;
    }
    if (search.value !== state.q) search.value = state.q;
    clear.hidden = ![...Episodes.FILTERS, "q"].some((name) => state[name]);
  }

  function row(state, { key, about }) {
    const link = Episodes.link(
      "",
      { ...state, episode: key },
      episodePart(`.badge.${about.outcome}`),
      element("span", "key", key, about.note && element("small", "", about.note)),
      element("span", "place", about.scenario, about.goal && element("small", "", about.goal)),
      element("span", "why", about.cause || about.summary, about.cause && element("small", "", about.summary)),
    );
    link.dataset.key = key;
    return element("li", "", link);
  }

  function drawList(state) {
    const matched = episodes.matching(state);
    const last = Math.max(1, Math.ceil(matched.length / PER_PAGE));
    const page = Math.min(Math.max(parseInt(state.page, 10) || 1, 1), last);
    const turn = (label, to) => to >= 1 && to <= last && Episodes.link("", { ...state, page: to }, label);
    const place = element("span", "muted", `Page ${figure(page)} of ${figure(last)}`);
    const total = episodes.all.length;
    drawFilters(state);
    count.textContent = `${figure(matched.length)} of ${figure(total)} ${total === 1 ? "episode" : "episodes"}`;
    rows.replaceChildren(...matched.slice((page - 1) * PER_PAGE, page * PER_PAGE).map((one) => row(state, one)));
    if (!matched.length) rows.append(element("li", "absent", "No episode matches."));
    pages.replaceChildren(...[place, turn("Previous", page - 1), turn("Next", page + 1)].filter(Boolean));
    pages.hidden = last === 1;
  }

  function draw() {
    const state = episodes.state;
    list.hidden = Boolean(state.episode);
    view.hidden = !state.episode;
    view.replaceChildren(...(state.episode ? traceOf(episodes, state) : []));
    if (!state.episode) drawList(state);
  }

  /** After a link or Back: to the trace, to the row of the trace that was left, or to the list. */
  function arrive(left) {
    const from = [...rows.querySelectorAll("a")].find((link) => link.dataset.key === left);
    (view.hidden ? list : view).scrollIntoView();
    (view.querySelector("h3") ?? from ?? count).focus();
  }

  let drawn = episodes.state;

  const isOurs = () => Object.values(episodes.state).some(Boolean);

  addEventListener("hashchange", () => {
    const left = drawn.episode;
    drawn = episodes.state;
    draw();
    const filtering = view.hidden && document.activeElement.closest(".filters");
    if (!filtering && (isOurs() || (left && location.hash === "#episodes"))) arrive(left);
  });

  list.addEventListener("input", ({ target }) => {
    const state = episodes.state;
    const address = Episodes.address({ ...state, [target.name]: target.value, page: "" });
    if (target === search && state.q) location.replace(address); // one step of Back for one search
    else location.assign(address);
  });

  document.addEventListener("click", ({ target }) => {
    if (isOurs() && target.closest("a")?.hash === location.hash) arrive(); // no event would follow
  });

  draw();
  if (isOurs()) addEventListener("load", () => arrive());
})();
