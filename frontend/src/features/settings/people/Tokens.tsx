import { useDisclosure } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";

import { api, unwrap } from "@/shared/api/client";

import { Heading } from "../parts";
import { TokenDialog, TokenList } from "./tokenParts";

export function Tokens() {
  const [creating, dialog] = useDisclosure();
  const query = useQuery({
    queryKey: ["tokens", "own"],
    queryFn: () => unwrap(api.GET("/api/v1/tokens/")),
  });
  return (
    <>
      <Heading title="API tokens" add={{ label: "New token", onClick: dialog.open }}>
        A token lets a script act as you, with the roles that you have at the time.
      </Heading>
      <TokenList
        query={query}
        revoke={(id) => unwrap(api.DELETE("/api/v1/tokens/{id}/", { params: { path: { id } } }))}
        empty="You have no tokens. Make one to call the API from a script."
      />
      {creating && (
        <TokenDialog
          title="New token"
          create={(body) => unwrap(api.POST("/api/v1/tokens/", { body }))}
          onClose={dialog.close}
        />
      )}
    </>
  );
}
