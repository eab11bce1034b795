import { useQuery } from "@tanstack/react-query";
import { Outlet } from "react-router";

import { SignIn } from "@/features/auth/SignIn";
import { Pending } from "@/shared/ui/feedback";
import { UserContext } from "@/shared/workspace/context";
import { sessionQuery } from "@/shared/workspace/queries";

/** Shows the sign-in form in place of any page, so that the link still leads there afterwards. */
export function SignedIn() {
  const session = useQuery({ ...sessionQuery, refetchOnMount: false });
  if (!session.data) return <Pending query={session} />;
  if (!session.data.user) return <SignIn />;
  return (
    <UserContext value={session.data.user}>
      <Outlet />
    </UserContext>
  );
}
