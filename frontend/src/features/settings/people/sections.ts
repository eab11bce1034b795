import type { Sections } from "../sections";
import { Members } from "./Members";
import { Users } from "./Users";

export const PEOPLE: Sections = {
  workspace: [{ path: "members", label: "Members", Page: Members }],
  site: [{ path: "users", label: "Users", Page: Users }],
  own: [],
};
