import createClient from "openapi-fetch";

import { ApiError, type FieldError } from "./errors";
import type { paths } from "./schema.gen";

export const api = createClient<paths>();

api.use({
  onRequest({ request }) {
    const token = /(?:^|; )tidewheel_csrf=([^;]+)/.exec(document.cookie)?.[1];
    if (token && request.method !== "GET") request.headers.set("X-CSRFToken", token);
  },
});

interface Answer<Data> {
  data?: Data;
  error?: unknown;
  response: Response;
}

/** The body of a successful answer. Anything else throws an ApiError. */
export async function unwrap<Data>(request: Promise<Answer<Data>>): Promise<Data> {
  const { data, error, response } = await request.catch(() => {
    throw new ApiError(0, "unreachable", "The server cannot be reached. Try again in a moment.");
  });
  if (response.ok) return data as Data;
  // A proxy in front of the server answers with a page, not with the API's error body.
  const body = (typeof error === "object" ? error : null) as {
    code?: string;
    message?: string;
    errors?: FieldError[];
  } | null;
  throw new ApiError(
    response.status,
    body?.code ?? "unexpected",
    body?.message ?? `The server answered with status ${response.status}.`,
    body?.errors,
  );
}
