import { save } from "./dom.js";

export class Refusal extends Error {
  constructor({ error, position }) {
    super(error);
    this.position = position;
  }
}

// A list gives its name once for each item, and an empty value is left out.
export function parameters(values) {
  const pairs = Object.entries(values).flatMap(([name, value]) => [value].flat().map((one) => [name, one]));
  return new URLSearchParams(pairs.filter(([, value]) => value));
}

export async function request(path, values, options) {
  const response = await fetch(`api/${path}?${parameters(values)}`, options).catch((error) => {
    throw error.name === "AbortError" ? error : new Refusal({ error: "udq does not answer. Is it still running?" });
  });
  if (response.ok) return response;
  throw new Refusal(await response.json().catch(() => ({ error: `udq failed with status ${response.status}.` })));
}

export const ask = async (path, values = {}, options = {}) => (await request(path, values, options)).json();

export async function download(what, values) {
  const response = await request(`download/${what}`, values);
  save(await response.blob(), response.headers.get("Content-Disposition").split('"')[1]);
}
