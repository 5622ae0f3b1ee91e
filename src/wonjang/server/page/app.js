// Signing in, the menu, and which view is shown. A view is built once, so what was typed in it survives a look elsewhere.

import { adminView } from "./admin.js";
import { get, hasProof, may, session, signIn, signOut } from "./api.js";
import { askView } from "./ask.js";
import { checkView } from "./check.js";
import { add, count, day, fill, h, icon } from "./dom.js";
import { logView } from "./log.js";
import { reviewView } from "./review.js";
import { searchView } from "./search.js";
import { ROLES } from "./words.js";

const VIEWS = {
  check: { title: "인용 검증", build: checkView },
  ask: { title: "질의", build: askView, roles: ["asker"] },
  search: { title: "검색", build: searchView },
  review: { title: "검토함", build: reviewView },
  log: { title: "결정 기록", build: logView, roles: ["auditor", "admin"] },
  admin: { title: "관리", build: adminView, roles: ["admin"] },
};
const MOST_COUNTED = 99;

const byId = (id) => document.getElementById(id);
const allowed = () => Object.entries(VIEWS).filter(([, view]) => !view.roles || may(...view.roles));
const waiting = h("span.waiting");
const built = new Map();

function showSignIn(message) {
  byId("app").hidden = true;
  byId("sign-in").hidden = false;
  fill(byId("sign-in-error"), message).hidden = !message;
  byId("token").focus();
}

async function enter(token) {
  try {
    if (token) await signIn(token);
    const me = await get("me");
    // Nothing of one person's stays on the screen for the next.
    if (session.me && JSON.stringify(session.me) !== JSON.stringify(me)) return location.replace("/");
    session.me = me;
  } catch (error) {
    return showSignIn(error.message);
  }
  byId("token").value = "";
  byId("sign-in").hidden = true;
  byId("app").hidden = false;
  fill(byId("who"), h("b", session.me.name), h("small", session.me.roles.map((role) => ROLES[role] ?? role).join(" · ")));
  const link = ([name, view]) => h("a", { href: `#/${name}` }, icon(name), h("span", view.title), name === "review" && waiting);
  fill(byId("menu"), allowed().map(link));
  show();
}

async function takeLink() {
  const token = location.hash;
  history.replaceState(null, "", "/");
  const signedIn = hasProof() && (await get("me").catch(() => null));
  if (!signedIn) return enter(token);
  // Or a link from someone else could put this person's next questions into that someone's account.
  byId("token").value = token;
  showSignIn(`지금 ${signedIn.name} 님으로 로그인되어 있습니다. 이 링크의 계정으로 들어가려면 로그인을 누르세요.`);
}

function show() {
  const [, wanted, id] = location.hash.split("/");
  const [name, view] = allowed().find(([name]) => name === wanted) ?? allowed()[0];
  if (!built.has(name)) {
    built.set(name, view.build());
    add(byId("main"), built.get(name).element);
  }
  const changed = built.get(name).element.hidden;
  for (const [other, { element }] of built) element.hidden = other !== name;
  for (const link of byId("menu").children) link.ariaCurrent = link.hash === `#/${name}` ? "page" : null;
  document.title = `${view.title} · 원장`;
  if (changed) scrollTo(0, 0);
  built.get(name).show?.(id && encodeURIComponent(id));
  countWaiting();
  showCorpus();
}

async function countWaiting() {
  const found = await get(`proposals?state=held&limit=${MOST_COUNTED + 1}`).catch(() => null);
  const held = found?.proposals.length;
  fill(waiting, held > MOST_COUNTED ? `${MOST_COUNTED}+` : held);
}

async function showCorpus() {
  try {
    const corpus = await get("corpus");
    const held = h("small", `법령 ${count(corpus.laws)} · 판례 ${count(corpus.decisions)}`);
    fill(byId("corpus"), h("small", corpus.sample ? "가상 자료" : "보유 자료"), `${day(corpus.date)} 기준`, held);
  } catch {
    fill(byId("corpus"), "법령 자료를 열지 못했습니다.");
  }
}

const isLink = () => location.hash.startsWith("#token=");

byId("sign-in-form").addEventListener("submit", (event) => {
  event.preventDefault();
  enter(byId("token").value);
});
byId("sign-out").addEventListener("click", signOut);
byId("skip").addEventListener("click", () => byId("main").focus());
addEventListener("hashchange", () => (isLink() ? takeLink() : session.me && show()));
addEventListener("wonjang:signed-out", () => showSignIn(session.me && "로그인이 만료되었습니다. 다시 로그인해 주세요."));
addEventListener("wonjang:decided", countWaiting);
// Another tab signed in or out.
addEventListener("storage", () => (hasProof() ? enter() : location.replace("/")));
// A file dropped beside its target would replace the page.
for (const name of ["dragover", "drop"]) {
  addEventListener(name, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
}

if (isLink()) takeLink();
else if (hasProof()) enter();
else showSignIn();
