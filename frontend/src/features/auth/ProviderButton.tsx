import { Button, Divider } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";

import { api, unwrap } from "@/shared/api/client";
import { FormError } from "@/shared/ui/feedback";
import { sessionQuery } from "@/shared/workspace/queries";

/** Signs in with OpenID Connect, if the server has a provider, and comes back to this page. */
export function ProviderButton({ invitation }: { invitation?: string }) {
  const provider = useQuery({ ...sessionQuery, refetchOnMount: false }).data?.provider;
  const begin = useMutation({
    mutationFn() {
      const next = invitation ? "/" : window.location.pathname + window.location.search;
      return unwrap(api.POST("/api/v1/session/oidc/", { body: { next, invitation } }));
    },
    onSuccess: ({ url }) => window.location.assign(url),
  });
  if (!provider) return null;
  return (
    <>
      <Divider label="or" />
      <FormError error={begin.error} />
      <Button variant="default" size="sm" loading={begin.isPending} onClick={() => begin.mutate()}>
        Sign in with {provider.name}
      </Button>
    </>
  );
}
