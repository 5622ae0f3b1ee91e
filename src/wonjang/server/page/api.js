// Calls to the server. XMLHttpRequest, because fetch cannot report an upload's progress.

import { h } from "./dom.js";

const PROOF = "wonjang.proof";
const UNREACHABLE = "서버와 연결이 끊겼습니다. 잠시 뒤에 다시 시도해 주세요.";
const LARGEST_FILE = 100 * 1024 * 1024;

export const session = { me: null };
export const may = (...roles) => roles.some((role) => session.me.roles.includes(role));
export const hasProof = () => PROOF in localStorage;
export const announce = (name) => dispatchEvent(new Event(`wonjang:${name}`));

export const get = (path, options) => call("GET", path, undefined, options);
export const post = (path, body, options) => call("POST", path, body, options);

export async function signIn(token) {
  // People paste the whole link as often as the token.
  const secret = token.match(/wj_\w+/)?.[0] ?? "none";
  localStorage[PROOF] = (await post("session", undefined, { headers: { Authorization: `Bearer ${secret}` } })).proof;
}

export async function signOut() {
  try {
    await call("DELETE", "session");
  } finally {
    localStorage.removeItem(PROOF);
    location.replace("/");
  }
}

export function upload(file, asOf) {
  if (file.size > LARGEST_FILE) throw new Error(`${file.name}: 파일이 한도인 100MB보다 큽니다. 나누어서 넣어 주세요.`);
  const form = new FormData();
  form.set("file", file);
  if (asOf) form.set("as_of", asOf);
  return form;
}

export async function download(name, method, path, body, options) {
  saveAs(name, await call(method, path, body, { ...options, blob: true }));
}

export function saveAs(name, blob) {
  const address = URL.createObjectURL(blob);
  h("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

export async function call(method, path, body, { progress, signal, headers, blob } = {}) {
  const request = new XMLHttpRequest();
  const isForm = body instanceof FormData;
  request.open(method, `/api/${path}`);
  request.responseType = blob ? "blob" : "text";
  const sent = {
    "X-CSRF-Token": localStorage[PROOF],
    Accept: progress && "text/event-stream, application/json",
    "Content-Type": body && !isForm && "application/json",
    ...headers,
  };
  for (const [name, value] of Object.entries(sent)) if (value) request.setRequestHeader(name, value);
  if (progress) watch(request, progress, isForm);
  signal?.addEventListener("abort", () => request.abort());
  await new Promise((resolve) => {
    request.onloadend = resolve;
    request.send(isForm ? body : JSON.stringify(body));
  });
  if (blob && request.status === 200) return request.response;
  const [name, value] = await outcome(request);
  if (name === "result") return value;
  if (value?.status === 401 && !headers?.Authorization) announce("signed-out");
  throw Object.assign(new Error(value?.error ?? UNREACHABLE), { status: value?.status });
}

function watch(request, progress, uploading) {
  if (uploading) request.upload.onprogress = (sent) => progress(`파일을 올리는 중 ${Math.floor((100 * sent.loaded) / sent.total)}%`);
  request.onprogress = () => {
    const [name, value] = isStream(request) ? lastEvent(request.responseText) : [];
    if (name === "progress") progress(value.stage);
  };
}

async function outcome(request) {
  if (isStream(request)) return lastEvent(request.responseText);
  if (request.getResponseHeader("Content-Type") !== "application/json") return [];
  const text = request.response instanceof Blob ? await request.response.text() : request.response;
  return [request.status === 200 ? "result" : "error", JSON.parse(text)];
}

const isStream = (request) => request.getResponseHeader("Content-Type")?.startsWith("text/event-stream");

function lastEvent(text) {
  const whole = text.split("\n\n").slice(0, -1);
  const [name, data] = whole.findLast((event) => event.startsWith("event: "))?.split("\ndata: ") ?? [];
  return name ? [name.slice("event: ".length), JSON.parse(data)] : [];
}
