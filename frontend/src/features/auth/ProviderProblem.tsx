import { Alert } from "@mantine/core";
import { useSearchParams } from "react-router";

const WORDS = new Map([
  ["cancelled", "The sign-in was cancelled at the provider."],
  ["stale", "That sign-in took too long, or began in another browser. Try again."],
  ["not_invited", "You have no account here yet. Ask an admin for an invitation, and open it."],
  ["deactivated", "Your account is deactivated. A site admin can reactivate it."],
  ["invalid_link", "That invitation is used, revoked or expired. Ask for a new one."],
  ["identity_taken", "That identity is already connected to another account."],
  ["too_many_attempts", "Too many failed attempts. Try again in 15 minutes."],
]);
const OTHERWISE = "The provider did not sign you in. Try again, or tell a site admin.";

/** Why the server sent the browser back from the OpenID provider without success. */
export function ProviderProblem() {
  const code = useSearchParams()[0].get("error");
  return code && <Alert color="red">{WORDS.get(code) ?? OTHERWISE}</Alert>;
}
