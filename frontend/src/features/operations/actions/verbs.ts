import {
  IconArrowsSort,
  IconCircleCheck,
  IconClockPlay,
  IconPlayerStop,
  IconRefresh,
  IconSnowflake,
  IconSnowflakeOff,
  IconUnlink,
  type TablerIcon,
} from "@tabler/icons-react";

import type { Verb } from "@/shared/api/types";

/** Each action's name, and what its record says that someone did. */
export const VERBS: Record<Verb, { label: string; did: string; icon: TablerIcon }> = {
  rerun: { label: "Rerun", did: "reran it", icon: IconRefresh },
  stop: { label: "Stop", did: "stopped it", icon: IconPlayerStop },
  unfreeze: { label: "Unfreeze", did: "unfroze it", icon: IconSnowflakeOff },
  mark_succeeded: {
    label: "Mark as succeeded",
    did: "marked it as succeeded",
    icon: IconCircleCheck,
  },
  freeze: { label: "Freeze", did: "froze it", icon: IconSnowflake },
  release: { label: "Release", did: "released it from an upstream", icon: IconUnlink },
  release_clock: {
    label: "Skip the clock",
    did: "released it from the clock",
    icon: IconClockPlay,
  },
  set_priority: { label: "Change priority", did: "changed its priority", icon: IconArrowsSort },
};

export const VERB_NAMES = Object.keys(VERBS) as Verb[];
