// Requests to the server. A refusal becomes an error that carries the server's own words.

export const csrfToken = document.querySelector("meta[name=csrf-token]").content;

export class Refusal extends Error {
  /** The status is 0 when no answer came. */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export const NO_ANSWER = "The server does not answer. Check the connection, then try again.";

async function request(url, options = {}) {
  const headers = { Accept: "application/json", "Content-Type": "application/json", "X-CSRF-Token": csrfToken };
  let response, answer;
  try {
    response = await fetch(url, { ...options, headers });
    answer = await response.json();
  } catch {
    throw new Refusal(0, NO_ANSWER);
  }
  if (!response.ok) throw new Refusal(response.status, answer.error);
  return answer;
}

export const get = (url, query) => request(query ? `${url}?${new URLSearchParams(query)}` : url);
export const post = (url, body) => request(url, { method: "POST", body: JSON.stringify(body) });
