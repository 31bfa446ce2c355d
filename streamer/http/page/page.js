// Keeps the cards in step with the server: subscribe, list, then apply what the feed brings.

import { Card } from "./card.js";

const PAGE = 24;
const [list, prefix, state, login, token, empty, more] = ["cards", "prefix", "state", "login", "token", "empty", "more"].map(
  (id) => document.getElementById(id),
);
const cards = new Map();
let wanted = PAGE;
let connection;

class Unauthorized extends Error {}

async function get(path, signal) {
  const secret = sessionStorage.getItem("token");
  const response = await fetch(path, { signal, headers: secret ? { Authorization: `Bearer ${secret}` } : {} });
  if (response.status === 401) throw new Unauthorized();
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

// EventSource cannot send a header, and a token in the address would reach logs.
async function* events(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    for (const line of lines) if (line.startsWith("data: ")) yield JSON.parse(line.slice(6));
  }
}

function remove(id) {
  cards.get(id)?.node.remove();
  cards.delete(id);
}

function apply(update, live) {
  const id = update.entity_id;
  if (!id.startsWith(prefix.value) || update.revision < cards.get(id)?.summary.revision) return;
  if (update.deleted) return remove(id);
  if (!cards.has(id)) {
    const ids = [...cards.keys()].sort();
    const following = ids.find((other) => other > id);
    if (live && !following && !more.hidden) return; // it belongs to a page that is not shown
    cards.set(id, new Card());
    list.insertBefore(cards.get(id).node, cards.get(following)?.node ?? null);
    if (live && cards.size > wanted) {
      remove(following ? ids.at(-1) : id);
      more.hidden = false;
    }
  }
  cards.get(id)?.show(update);
  if (live) cards.get(id)?.flash();
}

async function load(signal) {
  const summaries = [];
  let after = "";
  while (after !== null && summaries.length < wanted) {
    const query = new URLSearchParams({ prefix: prefix.value, after, limit: PAGE });
    const page = await (await get(`v1/summaries?${query}`, signal)).json();
    summaries.push(...page.summaries);
    after = page.next;
  }
  const listed = new Set(summaries.map((summary) => summary.entity_id));
  for (const [id, card] of cards) {
    if (listed.has(id)) card.summary.revision = -1; // the server may have started afresh
    else remove(id);
  }
  for (const summary of summaries) apply(summary, false);
  more.hidden = after === null;
}

function report(text, live = false) {
  state.textContent = text;
  state.classList.toggle("live", live);
  empty.hidden = !live || cards.size > 0;
}

async function connect() {
  connection?.abort();
  const { signal } = (connection = new AbortController());
  try {
    const feed = await get("v1/events", signal);
    await load(signal);
    login.hidden = true;
    report("Live", true);
    for await (const update of events(feed)) {
      apply(update, true);
      empty.hidden = cards.size > 0 || !more.hidden;
    }
  } catch (error) {
    if (error instanceof Unauthorized) {
      login.hidden = false;
      return report(sessionStorage.getItem("token") ? "Wrong token" : "Locked");
    }
  }
  if (signal.aborted) return;
  report("Reconnecting");
  setTimeout(() => signal.aborted || connect(), 1000);
}

prefix.oninput = () => {
  wanted = PAGE;
  connect();
};
more.onclick = () => {
  wanted += PAGE;
  connect();
};
login.onsubmit = (event) => {
  event.preventDefault();
  sessionStorage.setItem("token", token.value.trim());
  connect();
};
connect();
