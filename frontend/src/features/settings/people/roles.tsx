import { Checkbox, Stack } from "@mantine/core";

import { fieldError } from "@/shared/api/errors";
import type { Role } from "@/shared/api/types";

const ROLES: Record<Role, { label: string; description: string }> = {
  viewer: { label: "Viewer", description: "Sees workflows, instances and logs." },
  analyst: { label: "Analyst", description: "Also edits, test-runs and publishes workflows." },
  operator: {
    label: "Operator",
    description: "Sees, and reruns, backfills, stops, freezes and marks.",
  },
  admin: { label: "Admin", description: "Does all that, and manages the workspace." },
};

export function roleNames({ roles }: { roles: Role[] }): string {
  return roles.map((role) => ROLES[role].label).join(", ");
}

interface Props {
  value: Role[];
  onChange: (roles: Role[]) => void;
  error: Error | null;
}

export function RolesInput({ value, onChange, error }: Props) {
  return (
    <Checkbox.Group
      label="Roles"
      size="xs"
      value={value}
      onChange={(chosen) => onChange(chosen as Role[])}
      error={fieldError(error, "roles")}
    >
      <Stack gap="xs" my={6}>
        {Object.entries(ROLES).map(([role, words]) => (
          <Checkbox key={role} value={role} {...words} />
        ))}
      </Stack>
    </Checkbox.Group>
  );
}
