"use strict";
// Words and names reach the page as text nodes only, never as markup.

const KINDS = {
  base: "a dictionary word",
  form: "an inflected form",
  guess: "a frequent word in no dictionary",
  variant: "a word without its diacritics",
};
const FIRST_ROWS = 25;
const byId = (id) => document.getElementById(id);
const received = new Map();
const loads = new Map();
let languages = [];
let latest = 0;

// Each data file is a script that calls this.
function receive([name, value]) {
  received.set(name, value);
}

function load(name, version) {
  if (!loads.has(name)) {
    loads.set(name, new Promise((resolve, reject) => {
      const fail = () => {
        loads.delete(name);
        reject(new Error(`page/${name}.js could not be loaded. Check your connection and try again.`));
      };
      const onload = () => (received.has(name) ? resolve(received.get(name)) : fail());
      document.head.append(make("script", { src: `page/${name}.js?${version}`, onload, onerror: fail }));
    }));
  }
  return loads.get(name);
}

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function crc32(text) {
  let sum = -1;
  for (const byte of new TextEncoder().encode(text)) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
  }
  return ~sum >>> 0;
}

// The release's id in each address keeps a browser from mixing cached parts of two releases.
const part = (name) => load(name, received.get("release").release);
const chosen = () => languages.find((language) => language.code === byId("language").value);

async function find(language, word) {
  const folding = new Map(await part(`spelling/${language.spelling}`));
  const key = [...word].map((it) => folding.get(it) ?? it).join("").normalize("NFKD").replace(/\s+/g, " ").trim();
  const cells = await part(`words/${language.file}-${crc32(key) % language.parts}`);
  for (let at = cells.length - 3; at >= 0; at -= 3) {
    if (cells[at] === key) return [cells[at + 1] || key, ...cells[at + 2].split("\t")];
  }
  return null;
}

function card(language, [word, text, confidence, kind, zipf, seed]) {
  const score = Number(text);
  const className = score > 0 ? "positive" : "negative";
  const bar = make("span", { className });
  Object.assign(bar.style, { left: `${50 + 50 * Math.min(score, 0)}%`, width: `${50 * Math.abs(score)}%` });
  const perMillion = (10 ** (zipf - 3)).toLocaleString("en", { maximumSignificantDigits: 1 });
  const facts = [
    ["Confidence", Number(confidence).toFixed(2)],
    ["Main seed", seed || "no single one"],
    ["Kind", KINDS[kind] ?? kind],
    ["Frequency", Number(zipf) ? `about ${perMillion} in a million words` : "not known"],
  ];
  const signed = (score > 0 ? "+" : "−") + Math.abs(score).toFixed(2);
  return [
    make("div", { className: `headline ${className}` }, make("bdi", { lang: language.code }, word), make("span", {}, signed)),
    make("div", { className: "scale" }, bar),
    make("dl", {}, ...facts.flatMap(([name, value]) => [make("dt", {}, name), make("dd", {}, make("bdi", {}, value))])),
  ];
}

async function lookUp() {
  const language = chosen(), word = byId("word").value.trim(), turn = ++latest;
  let shown = [];
  try {
    const entry = word && (await find(language, word));
    const absent = `” is not in the ${language.name} lexicon: it is neutral, too doubtful or unknown.`;
    if (word) shown = entry ? card(language, entry) : ["“", make("bdi", {}, word), absent];
  } catch (error) {
    shown = [error.message];
  }
  if (turn !== latest) return; // a later look-up has overtaken this one
  byId("result").replaceChildren(...shown);
  history.replaceState(null, "", `#${new URLSearchParams({ lang: language.code, word })}`);
}

function choose(code, word) {
  byId("language").value = code;
  byId("word").value = word;
  const { examples } = chosen();
  const button = (it) => make("button", { type: "button", dir: "auto", lang: code, onclick: () => choose(code, it) }, it);
  byId("examples").replaceChildren(examples.length ? "Try " : "", ...examples.map(button));
  lookUp();
}

function followAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  const codes = [asked.get("lang"), navigator.language.split("-")[0], "en", languages[0].code];
  choose(codes.find((code) => languages.some((it) => it.code === code)), (asked.get("word") ?? "").slice(0, 200));
}

function row(it) {
  const quality = it.quality === null ? "not rated" : (it.measured ? "" : "~") + it.quality.toFixed(2);
  const name = make("a", { href: `#lang=${encodeURIComponent(it.code)}`, onclick: () => scrollTo(0, 0) }, it.name);
  const endonym = it.endonym && it.endonym !== it.name ? [" · ", make("bdi", { lang: it.code }, it.endonym)] : [];
  const file = { href: `tsv/${encodeURIComponent(it.file)}.tsv`, download: "", ariaLabel: `Download ${it.name} as TSV` };
  return make("tr", {},
    make("td", {}, name, " ", make("small", {}, it.code, ...endonym)),
    make("td", { className: "number" }, it.size.toLocaleString("en")),
    make("td", { className: "number" }, quality),
    make("td", {}, make("a", file, "TSV")));
}

function list(most = FIRST_ROWS) {
  const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();
  const asked = plain(byId("filter").value);
  const found = languages
    .filter((it) => it.code === asked || plain(`${it.name} ${it.endonym}`).includes(asked))
    .sort((one, other) => (other.code === asked) - (one.code === asked) || other.size - one.size);
  const none = make("tr", {}, make("td", { colSpan: 4 }, "No language has that name or code."));
  byId("rows").replaceChildren(...(found.length ? found.slice(0, most).map(row) : [none]));
  Object.assign(byId("more"), { hidden: found.length <= most, textContent: `Show all ${found.length.toLocaleString("en")}` });
}

load("release", Date.now()).then((release) => {
  languages = release.languages.sort((one, other) => one.name.localeCompare(other.name, "en"));
  const [entries, count] = [release.entries, languages.length].map((it) => it.toLocaleString("en"));
  const folder = new URL(".", location).href;
  const source = folder.startsWith("file:") ? "FOLDER" : folder;
  byId("summary").textContent = `${entries} words and phrases in ${count} languages, scored from −1 to +1.`;
  byId("licence").textContent = release.licence;
  byId("command").textContent = `lexigraph download ${source} --pin ${release.release}`;
  byId("language").append(...languages.map((it) => new Option(`${it.name} (${it.code})`, it.code)));
  byId("language").onchange = () => choose(byId("language").value, byId("word").value);
  byId("word").oninput = lookUp;
  byId("form").onsubmit = (event) => {
    event.preventDefault();
    lookUp();
  };
  byId("filter").oninput = () => list();
  byId("more").onclick = () => list(Infinity);
  window.onhashchange = followAddress;
  list();
  followAddress();
}, (error) => byId("result").replaceChildren(error.message));
