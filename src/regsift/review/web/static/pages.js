// What the ordinary pages need: forms that keep their input when refused, dialogs, and reading progress.

import { NO_ANSWER, csrfToken, get } from "./api.js";
import { byId, h } from "./dom.js";

function refuse(form, message) {
  form.querySelector(".form-error")?.remove();
  if (!message) return;
  form.prepend(h("p.notice.bad.form-error", { role: "alert" }, message));
  // A message that names an option is answered by a field that may be folded away.
  for (const option of form.querySelectorAll("details code")) option.closest("details").open ||= message.includes(option.textContent);
  form.firstElementChild.scrollIntoView({ block: "nearest" });
}

function problem(form) {
  const { password, repeated } = form.elements;
  if (repeated && repeated.value !== password.value) return "The two passwords differ.";
  const files = [...form.querySelectorAll("input[type=file]")].flatMap((input) => [...input.files]);
  const megabytes = Number(document.body.dataset.uploadMegabytes);
  if (files.reduce((sum, file) => sum + file.size, 0) > megabytes * 1e6) {
    return `One upload may hold at most ${megabytes} MB.`;
  }
  return "";
}

function showLink({ link, message }) {
  document.querySelector("dialog[open]")?.close();
  byId("link-message").textContent = message;
  byId("link-value").value = link;
  byId("link").addEventListener("close", () => location.reload());
  byId("link").showModal();
  byId("link-value").select();
}

// XMLHttpRequest, because fetch cannot tell how far an upload has come.
function send(form, submitter) {
  const label = submitter.textContent;
  const request = new XMLHttpRequest();
  request.open("POST", form.action);
  request.responseType = "json";
  request.setRequestHeader("Accept", "application/json");
  request.setRequestHeader("X-CSRF-Token", csrfToken);
  request.upload.onprogress = ({ loaded, total }) => {
    if (form.querySelector("input[type=file]")) {
      submitter.textContent = loaded < total ? `Sending… ${Math.round((100 * loaded) / total)}%` : "Working…";
    }
  };
  request.onloadend = () => {
    const answer = request.response ?? { error: NO_ANSWER };
    if (answer.location) return location.assign(answer.location);
    Object.assign(submitter, { disabled: false, textContent: label });
    return answer.link ? showLink(answer) : refuse(form, answer.error);
  };
  const data = new FormData(form, submitter);
  submitter.disabled = true;
  request.send(data);
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post") return;
  event.preventDefault();
  refuse(form, problem(form));
  if (!problem(form)) send(form, event.submitter ?? form.querySelector("button:not([type=button])"));
});

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-opens]");
  if (opener) byId(opener.dataset.opens).showModal();
  if (target.closest("[data-closes]")) target.closest("dialog").close();
});

async function followReading(meters) {
  const progress = await get("/api/progress").catch(() => null);
  for (const meter of progress ? meters : []) {
    const now = progress[meter.dataset.reading];
    if (now) {
      meter.querySelector(".meter > *").style.width = `${100 * now.share}%`;
      meter.querySelector("output").textContent = now.label;
    } else if (!document.querySelector("dialog[open]")) {
      return location.reload();
    }
  }
  setTimeout(followReading, progress ? 600 : 5000, meters);
}

const meters = [...document.querySelectorAll("[data-reading]")];
if (meters.length) followReading(meters);

// The content security policy allows no style attributes, so bars get their widths here.
for (const bar of document.querySelectorAll("[data-share]")) bar.style.width = `${100 * bar.dataset.share}%`;
for (const time of document.querySelectorAll("time")) {
  time.textContent = new Date(time.dateTime).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
}
