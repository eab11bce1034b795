import { Anchor, Button, PasswordInput, Text, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { api, unwrap } from "@/shared/api/client";
import { fieldError } from "@/shared/api/errors";
import { FormError, Loading } from "@/shared/ui/feedback";

import { AuthCard, FIELD } from "./AuthCard";
import { DeadLink, useLink } from "./links";
import { ProviderButton } from "./ProviderButton";
import { SignIn } from "./SignIn";

const preview = (token: string) =>
  unwrap(api.POST("/api/v1/invitation/preview/", { body: { token } }));

export function Component() {
  const { token, user, offer, error } = useLink(preview);
  const [hasAccount, setHasAccount] = useState(false);
  const [username, setUsername] = useInputState("");
  const [password, setPassword] = useInputState("");
  const accept = useMutation({
    mutationFn: () =>
      user
        ? unwrap(api.POST("/api/v1/invitation/accept/", { body: { token } }))
        : unwrap(api.POST("/api/v1/invitation/sign-up/", { body: { token, username, password } })),
    onSuccess: ({ workspace_id: id }) => window.location.replace(id ? `/w/${id}` : "/"),
  });
  const signOut = useMutation({
    mutationFn: () => unwrap(api.DELETE("/api/v1/session/")),
    onSuccess: () => window.location.reload(),
  });

  if (error) return <DeadLink error={error} />;
  if (!offer) return <Loading />;
  if (!user && hasAccount) return <SignIn invitation={token} />;
  const busy = accept.isPending || accept.isSuccess;
  const roles = new Intl.ListFormat("en").format(offer.roles);

  return (
    <AuthCard title={`Join ${offer.workspace ?? "Tidewheel"}`} onSubmit={() => accept.mutate()}>
      <Text>
        {offer.invited_by} invited you{roles && ` as ${roles}`}.{" "}
        {user ? `You are signed in as ${user.username}.` : "Choose a username and a password."}
      </Text>
      {user ? (
        <>
          <FormError error={accept.error ?? signOut.error} />
          {offer.workspace ? (
            <Button type="submit" size="sm" loading={busy}>
              Accept invitation
            </Button>
          ) : (
            <Text c="dimmed">This invitation gives an account, and you already have one.</Text>
          )}
          <Button variant="default" size="sm" onClick={() => signOut.mutate()}>
            Use another account
          </Button>
        </>
      ) : (
        <>
          <TextInput
            {...FIELD}
            label="Username"
            autoComplete="username"
            autoFocus
            value={username}
            onChange={setUsername}
            error={fieldError(accept.error, "username")}
          />
          <PasswordInput
            {...FIELD}
            label="Password"
            description="At least 8 characters."
            autoComplete="new-password"
            value={password}
            onChange={setPassword}
            error={fieldError(accept.error, "password")}
          />
          <FormError error={accept.error} fields={["username", "password"]} />
          <Button type="submit" size="sm" loading={busy}>
            Create account
          </Button>
          <ProviderButton invitation={token} />
          {offer.workspace && (
            <Anchor component="button" type="button" onClick={() => setHasAccount(true)}>
              I already have an account
            </Anchor>
          )}
        </>
      )}
    </AuthCard>
  );
}
