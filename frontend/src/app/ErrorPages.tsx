import { Button } from "@mantine/core";
import { IconAlertTriangle, IconMapOff } from "@tabler/icons-react";
import { Link } from "react-router";

import { Empty } from "@/shared/ui/feedback";

export function NotFound() {
  const home = (
    <Button component={Link} to="/">
      Go to Studio
    </Button>
  );
  return (
    <Empty icon={IconMapOff} title="There is no such page" action={home}>
      The link may be wrong, or lead to a workspace that you are not, or no longer, a member of.
    </Empty>
  );
}

export function Crashed() {
  const reload = <Button onClick={() => window.location.reload()}>Reload</Button>;
  return (
    <Empty icon={IconAlertTriangle} title="This page could not be shown" action={reload}>
      The server may be away, or have been upgraded. Unsaved edits are kept in this browser.
    </Empty>
  );
}
