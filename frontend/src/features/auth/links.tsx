import { Alert, Button } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Link, useLocation } from "react-router";

import { ApiError, otherError } from "@/shared/api/errors";
import { sessionQuery } from "@/shared/workspace/queries";

import { AuthCard } from "./AuthCard";

/** A link's token is in its fragment, which a browser sends to no server. */
export function useLink<Offer>(preview: (token: string) => Promise<Offer>) {
  const { pathname, hash } = useLocation();
  const token = hash.slice(1);
  const session = useQuery({ ...sessionQuery, refetchOnMount: false });
  const offer = useQuery({
    queryKey: ["link", pathname, token],
    queryFn() {
      if (token) return preview(token);
      throw new ApiError(400, "invalid_link", "This link is cut short. Copy the whole of it.");
    },
    // Asking for the session sets the CSRF cookie.
    enabled: session.isSuccess,
    staleTime: Infinity,
    // Each look at a wrong link counts as a failed attempt.
    refetchOnWindowFocus: false,
  });
  return {
    token,
    user: session.data?.user,
    offer: offer.data,
    error: offer.error ?? session.error,
  };
}

export function DeadLink({ error }: { error: Error }) {
  return (
    <AuthCard title="This link does not work">
      <Alert color="red">{otherError(error)}</Alert>
      <Button component={Link} to="/" variant="default" size="sm">
        Go to Tidewheel
      </Button>
    </AuthCard>
  );
}
