import { createTheme, type CSSVariablesResolver } from "@mantine/core";

const small = { defaultProps: { size: "xs" } };
const field = {
  defaultProps: {
    size: "xs",
    withAsterisk: false,
    inputWrapperOrder: ["label", "input", "error", "description"],
  },
};
const list = { defaultProps: { ...field.defaultProps, comboboxProps: { shadow: "md" } } };

export const theme = createTheme({
  primaryColor: "indigo",
  primaryShade: 7,
  defaultRadius: 6,
  cursorType: "pointer",
  respectReducedMotion: true,
  fontFamily: '"Inter Variable", system-ui, sans-serif',
  fontFamilyMonospace: '"JetBrains Mono Variable", ui-monospace, monospace',
  fontSizes: { xs: "12.5px", sm: "13px", md: "15px", lg: "17px", xl: "20px" },
  headings: { fontWeight: "600" },
  colors: {
    dark: [
      "#e1e3e9",
      "#c0c4cf",
      "#9aa0ae",
      "#747a89",
      "#3a3e4a",
      "#2d303a",
      "#23262e",
      "#1a1c22",
      "#14161b",
      "#0e0f13",
    ],
  },
  components: {
    Alert: { defaultProps: { p: "xs" }, styles: { message: { fontSize: 12.5 } } },
    Autocomplete: list,
    Button: small,
    Checkbox: { defaultProps: { size: "xs", radius: 4 } },
    CheckboxIndicator: { defaultProps: { radius: 4 } },
    InputWrapper: field,
    // The placeholder is an element that a menu may not hold.
    Menu: { defaultProps: { withInitialFocusPlaceholder: false } },
    Modal: {
      defaultProps: { closeButtonProps: { "aria-label": "Close" }, yOffset: "9vh" },
      styles: {
        title: { fontWeight: 600, fontSize: 15 },
        content: { outline: "1px solid var(--card-line)" },
      },
    },
    MultiSelect: list,
    NumberInput: field,
    Pagination: small,
    PasswordInput: field,
    Radio: small,
    RadioGroup: small,
    SegmentedControl: small,
    Select: list,
    Switch: { defaultProps: { size: "xs", w: "fit-content" } },
    Table: { defaultProps: { fz: "xs", borderColor: "var(--line)" } },
    Text: { defaultProps: { size: "sm" } },
    Textarea: field,
    TextInput: field,
  },
});

const BOTH_THEMES = {
  "--mantine-color-error": "var(--bad)",
  "--mantine-color-anchor": "var(--accent)",
  "--mantine-color-red-filled": "#c42b2b",
  "--mantine-color-red-filled-hover": "#ad2424",
};

// Mantine's own colours have too little contrast for small text.
export const cssVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    ...BOTH_THEMES,
    "--mantine-color-indigo-light-color": "var(--accent)",
    "--mantine-color-red-light-color": "var(--bad)",
    "--mantine-color-yellow-light-color": "var(--warn)",
    "--mantine-color-green-light-color": "var(--good)",
    "--mantine-color-gray-light-color": "#495057",
    "--mantine-color-text": "#1c2029",
    "--mantine-color-dimmed": "#5f6776",
    "--mantine-color-placeholder": "#6c7381",
  },
  dark: { ...BOTH_THEMES, "--mantine-color-placeholder": "#8d93a2" },
});
