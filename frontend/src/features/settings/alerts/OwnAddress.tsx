import { Button, Group, TextInput } from "@mantine/core";
import { queryOptions, useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { api, unwrap } from "@/shared/api/client";
import { otherError } from "@/shared/api/errors";

import { Heading, useChange } from "../parts";

const ADDRESS = "/api/v1/alert-address/";
const addressQuery = queryOptions({
  queryKey: ["alert-address"],
  queryFn: () => unwrap(api.GET(ADDRESS)),
});

export function OwnAddress() {
  const stored = useQuery(addressQuery).data?.email ?? "";
  const [typed, setTyped] = useState<string>();
  const email = typed ?? stored;
  const { request, onSubmit } = useChange(
    () => unwrap(api.PUT(ADDRESS, { body: { email } })),
    [addressQuery],
    () => setTyped(undefined),
  );
  return (
    <>
      <Heading title="Alerts to you">
        Where you are mailed when a rule tells the owner, and a node's owner is your username. It is
        the same in every workspace.
      </Heading>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit();
        }}
      >
        <Group gap="xs" align="start">
          <TextInput
            aria-label="Your mail address"
            placeholder="you@example.com"
            w={300}
            value={email}
            onChange={(event) => setTyped(event.currentTarget.value)}
            error={otherError(request.error)}
          />
          <Button type="submit" disabled={email === stored} loading={request.isPending}>
            Save address
          </Button>
        </Group>
      </form>
    </>
  );
}
