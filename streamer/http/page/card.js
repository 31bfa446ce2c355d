// One entity's card. Users' text only ever becomes text nodes, never markup.

const FEATURES = 5;
const IDS = 12;
const NO_TEXT = {
  too_few_reviews: "Too few reviews for a summary yet.",
  no_usable_text: "No review has usable text.",
};

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children.filter((child) => child));
  return node;
}

const reviews = (count) => `${count.toLocaleString("en")} review${count === 1 ? "" : "s"}`;
const stems = (text) => (text.toLowerCase().match(/\p{L}{4,}/gu) ?? []).map((word) => word.slice(0, 5));
const COMMON = new Set(stems("very with that this they their there were have really also some reviewers people"));

function named(ids) {
  return ids.slice(0, IDS).join(", ") + (ids.length > IDS ? ` and ${ids.length - IDS} more` : "");
}

function evidence(note, quotes = []) {
  const quoted = quotes.map((quote) =>
    element("blockquote", quote.sentiment, `“${quote.text}” `, element("cite", "", quote.review_id)),
  );
  return element("div", "evidence", element("p", "note", note), ...quoted);
}

// A summary carries ids, not whole reviews. Of its quotes, show those from these reviews that are on the subject.
function sentenceEvidence(summary, sentence) {
  const words = new Set(stems(sentence.text).filter((stem) => !COMMON.has(stem)));
  const quotes = summary.features.flatMap((feature) =>
    feature.quotes.filter(
      (quote) => sentence.review_ids.includes(quote.review_id) && stems(quote.text).some((stem) => words.has(stem)),
    ),
  );
  const distinct = [...new Map(quotes.map((quote) => [quote.text, quote])).values()];
  return evidence(`Supported by ${reviews(sentence.review_ids.length)}: ${named(sentence.review_ids)}`, distinct);
}

function featureEvidence(feature) {
  const implied = feature.implicit ? `, ${feature.implicit} of them without naming it` : "";
  return evidence(`Mentioned in ${reviews(feature.mentions)}${implied}`, feature.quotes);
}

function histogram(counts) {
  const levels = ["1", "2", "3", "4", "5"].map((stars) => [stars, counts[stars] ?? 0]);
  const most = Math.max(...levels.map(([, count]) => count));
  const chart = element("div", "histogram");
  for (const [stars, count] of levels) {
    const fill = element("div", "fill");
    fill.style.height = `${(100 * count) / most}%`;
    const column = element("div", "", element("div", "well", fill), stars);
    column.title = `${stars} ★: ${reviews(count)}`;
    chart.append(column);
  }
  chart.setAttribute("role", "img");
  chart.setAttribute("aria-label", [...chart.children].map((column) => column.title).join(", "));
  return chart;
}

function featureRow(feature, most) {
  const { positive, negative } = feature;
  const bar = element("span", "bar");
  for (const [side, count] of Object.entries({ positive, neutral: feature.mentions - positive - negative, negative })) {
    if (count) bar.appendChild(element("span", side)).style.width = `${(100 * count) / most}%`;
  }
  const counts = [element("span", "positive", positive && `+${positive}`), element("span", "negative", negative && `−${negative}`)];
  return element("button", "feature", element("span", "", feature.name), bar, ...counts);
}

function heading(summary) {
  const { mean, counts } = summary.rating;
  const until = summary.as_of && element("span", "until", `to ${summary.as_of.slice(0, 10)}`);
  const stars = mean !== null && element("span", "mean", `★ ${mean.toFixed(1)}`);
  const line = element("p", "facts", stars, `${reviews(summary.review_count)} `, until);
  return element("header", "", element("div", "", element("h2", "", summary.entity_id), line), stars && histogram(counts));
}

export class Card {
  node = element("article", "");
  #open = null;
  #allFeatures = false;

  // What the reader has opened, and where the keyboard is, survive an update.
  show(summary) {
    this.summary = summary;
    const focused = this.node.contains(document.activeElement) && document.activeElement.dataset.key;
    this.node.replaceChildren(heading(summary), ...[...this.#text(), ...this.#alerts(), ...this.#features()].filter((part) => part));
    [...this.node.querySelectorAll("[data-key]")].find((node) => node.dataset.key === focused)?.focus({ preventScroll: true });
  }

  flash() {
    this.node.classList.add("changed");
    this.node.onanimationend = () => this.node.classList.remove("changed");
  }

  #opens(node, key) {
    node.dataset.key = key;
    node.setAttribute("aria-expanded", this.#open === key);
    node.onclick = () => {
      this.#open = this.#open === key ? null : key;
      this.show(this.summary);
    };
    return this.#open === key;
  }

  *#text() {
    const { sentences, text, status } = this.summary;
    const paragraph = element("p", text ? "text" : "text none", !text && NO_TEXT[status]);
    yield paragraph;
    for (const sentence of sentences) {
      const node = element("span", "sentence", sentence.text); // a real button would not wrap with the line
      node.tabIndex = 0;
      node.setAttribute("role", "button");
      node.onkeydown = (event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        node.click();
      };
      paragraph.append(node, " ");
      yield this.#opens(node, `sentence ${sentence.text}`) && sentenceEvidence(this.summary, sentence);
    }
  }

  *#alerts() {
    for (const alert of this.summary.alerts) {
      const node = element("button", "alert", element("strong", "", `Alert: ${alert.name}`), `, ${reviews(alert.mentions)}`);
      yield node;
      yield this.#opens(node, `alert ${alert.name}`) && evidence(`Raised by ${named(alert.review_ids)}`);
    }
  }

  *#features() {
    const { features } = this.summary;
    const most = Math.max(1, ...features.map((feature) => feature.mentions));
    for (const feature of this.#allFeatures ? features : features.slice(0, FEATURES)) {
      const node = featureRow(feature, most);
      yield node;
      yield this.#opens(node, `feature ${feature.name}`) && featureEvidence(feature);
    }
    if (features.length > FEATURES) {
      const node = element("button", "all", this.#allFeatures ? "Fewer features" : `All ${features.length} features`);
      node.dataset.key = "all";
      node.onclick = () => {
        this.#allFeatures = !this.#allFeatures;
        this.show(this.summary);
      };
      yield node;
    }
  }
}
