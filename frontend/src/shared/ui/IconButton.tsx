import { ActionIcon, type ActionIconProps } from "@mantine/core";
import type { TablerIcon } from "@tabler/icons-react";

interface Props extends ActionIconProps {
  label: string;
  icon: TablerIcon;
  onClick: () => void;
}

export function IconButton({ label, icon: Icon, ...props }: Props) {
  return (
    <ActionIcon variant="subtle" color="gray" aria-label={label} title={label} {...props}>
      <Icon size={16} aria-hidden />
    </ActionIcon>
  );
}
