import type { Sections } from "../sections";
import { Account } from "./Account";
import { Groups } from "./Groups";
import { Invitations, SiteInvitations } from "./Invitations";
import { Members } from "./Members";
import { Services } from "./Services";
import { Tokens } from "./Tokens";
import { Users } from "./Users";

export const PEOPLE: Sections = {
  workspace: [
    { path: "members", label: "Members", Page: Members },
    { path: "invitations", label: "Invitations", Page: Invitations, adminsOnly: true },
    { path: "services", label: "Services", Page: Services, adminsOnly: true },
  ],
  site: [
    { path: "users", label: "Users", Page: Users },
    { path: "groups", label: "Groups", Page: Groups },
    { path: "site-invitations", label: "Site invitations", Page: SiteInvitations },
  ],
  own: [
    { path: "account", label: "Account", Page: Account },
    { path: "tokens", label: "API tokens", Page: Tokens },
  ],
};
