import { Button, PasswordInput, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";

import { api, unwrap } from "@/shared/api/client";
import { fieldError } from "@/shared/api/errors";
import { FormError, Loading } from "@/shared/ui/feedback";

import { AuthCard, FIELD } from "./AuthCard";
import { DeadLink, useLink } from "./links";

const preview = (token: string) =>
  unwrap(api.POST("/api/v1/password-reset/preview/", { body: { token } }));

export function Component() {
  const { token, offer, error } = useLink(preview);
  const [password, setPassword] = useInputState("");
  const reset = useMutation({
    mutationFn: () => unwrap(api.POST("/api/v1/password-reset/", { body: { token, password } })),
    onSuccess: () => window.location.replace("/"),
  });

  if (error) return <DeadLink error={error} />;
  if (!offer) return <Loading />;
  return (
    <AuthCard title="Choose a new password" onSubmit={() => reset.mutate()}>
      <TextInput
        {...FIELD}
        label="Username"
        autoComplete="username"
        readOnly
        value={offer.username}
      />
      <PasswordInput
        {...FIELD}
        label="New password"
        description="At least 8 characters. You will be signed out everywhere else."
        autoComplete="new-password"
        autoFocus
        value={password}
        onChange={setPassword}
        error={fieldError(reset.error, "password")}
      />
      <FormError error={reset.error} fields={["password"]} />
      <Button type="submit" size="sm" loading={reset.isPending || reset.isSuccess}>
        Set password
      </Button>
    </AuthCard>
  );
}
