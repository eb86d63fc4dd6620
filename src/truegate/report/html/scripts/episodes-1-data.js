// The episodes' data and the address. Text from a trace enters the page only through `element`.

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter(Boolean)); // a string becomes a text node, whatever it holds
  return made;
}

function episodePart(selector) {
  return document.getElementById("episode-parts").content.querySelector(selector).cloneNode(true);
}

class Episodes {
  static FILTERS = ["outcome", "group", "scenario", "cause"];

  #table;
  #aliases;
  #searchable = new Map();

  constructor({ rows, table, aliases }) {
    this.#table = table;
    this.#aliases = new Map(aliases);
    this.all = rows.map(([key, about, commands, heads, lines]) => {
      return { key, about: table[about], commands: table[commands], heads: table[heads], lines };
    });
  }

  /** The state that the address holds. */
  get state() {
    const given = new URLSearchParams(location.hash.slice(1));
    const names = [...Episodes.FILTERS, "q", "page", "episode"];
    const shown = (value) => this.#aliases.get(value) ?? value ?? "";
    return Object.fromEntries(names.map((name) => [name, shown(given.get(name))]));
  }

  /** Never `#episodes`, which would move the focus out of the filters. */
  static address(state) {
    const given = new URLSearchParams(Object.entries(state).filter(([, value]) => value));
    return `#${given.toString().replaceAll("%2F", "/") || "page=1"}`;
  }

  static link(className, state, ...children) {
    return Object.assign(element("a", className, ...children), { href: Episodes.address(state) });
  }

  matching(state) {
    const filters = Episodes.FILTERS.filter((name) => state[name]);
    const words = state.q.toLowerCase().split(/\s+/).filter(Boolean);
    return this.all.filter(
      (one) =>
        filters.every((name) => one.about[name] === state[name]) &&
        words.every((word) => this.#holds(one, word)),
    );
  }

  linesOf(episode, pane) {
    return episode.lines?.[pane].map((place) => this.#table[place]);
  }

  #holds(episode, word) {
    const holds = (value) => this.#textOf(value).includes(word);
    return (
      episode.key.toLowerCase().includes(word) ||
      holds(episode.about) ||
      episode.lines?.some((places) => places.some((place) => holds(this.#table[place])))
    );
  }

  #textOf(value) {
    const plain = (pieces = []) => pieces.map((one) => (one.mark ? plain(one.pieces) : one)).join("");
    if (!this.#searchable.has(value)) {
      const notes = (value.notes ?? []).map((note) => note.text);
      const texts = value.kind ? [plain(value.pieces), ...notes] : Object.values(value);
      this.#searchable.set(value, texts.join("\n").toLowerCase());
    }
    return this.#searchable.get(value);
  }
}
