import type { components } from "@/shared/api/schema.gen";

type Schemas = components["schemas"];

export type Group = Schemas["Group"];
export type Invitation = Schemas["Invitation"];
export type Service = Schemas["Service"];
export type Token = Schemas["Token"];
