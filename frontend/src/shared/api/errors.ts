export type Path = readonly (string | number)[];

/** The fields of a form, each by its name or its path. */
export type Fields = (string | Path)[];

export interface FieldError {
  path: Path;
  message: string;
}

export class ApiError extends Error {
  constructor(
    /** Zero when the server did not answer. */
    readonly status: number,
    readonly code: string,
    message: string,
    readonly errors: FieldError[] = [],
  ) {
    super(message);
  }
}

export function startsWith(path: Path, prefix: Path): boolean {
  return prefix.every((key, index) => String(path[index]) === String(key));
}

export function messagesAt(errors: readonly FieldError[], path: Path): string | undefined {
  const found = errors.filter((error) => startsWith(error.path, path));
  return found.map((error) => error.message).join(" ") || undefined;
}

/** What a failed request says about one field. */
export function fieldError(error: Error | null, ...path: Path): string | undefined {
  return error instanceof ApiError ? messagesAt(error.errors, path) : undefined;
}

/** What a failed request says, apart from what already stands beside `fields`. */
export function otherError(error: Error | null, fields: Fields = []): string | undefined {
  if (!(error instanceof ApiError) || error.errors.length === 0) return error?.message;
  const rest = error.errors.filter(
    ({ path }) => !fields.some((field) => startsWith(path, [field].flat())),
  );
  return messagesAt(rest, []);
}
