"""Names that no value may have, because in the environment they change how code runs."""

_NAMES = frozenset(
    {
        # Where programs and libraries are found, and where they keep their files.
        *("PATH", "HOME", "SHELL", "TMPDIR", "LANG", "LOCPATH", "NLSPATH", "GCONV_PATH"),
        *("GLIBC_TUNABLES", "PERL5LIB", "PERL5OPT", "RUBYOPT", "NODE_OPTIONS", "JAVA_TOOL_OPTIONS"),
        # What bash obeys.
        *("IFS", "CDPATH", "GLOBIGNORE", "EXECIGNORE", "SHELLOPTS", "POSIXLY_CORRECT", "TMOUT"),
        *("PS0", "PS1", "PS2", "PS3", "PS4", "PROMPT_COMMAND", "FUNCNEST", "BASH", "BASHOPTS"),
        # What bash sets itself, so that the script would never see the value.
        *("_", "PWD", "OLDPWD", "UID", "EUID", "PPID", "BASHPID", "GROUPS", "RANDOM", "SRANDOM"),
        *("SECONDS", "EPOCHSECONDS", "EPOCHREALTIME", "LINENO", "SHLVL", "OPTIND", "OPTERR"),
        *("FUNCNAME", "PIPESTATUS", "DIRSTACK", "HISTCMD"),
    }
)
GENERATED_PREFIX = "_tidewheel_"
_PREFIXES = ("BASH_", "LD_", "DYLD_", "LC_", "PYTHON", "SKYNET_", GENERATED_PREFIX)


def is_reserved(name: str) -> bool:
    return name in _NAMES or name.startswith(_PREFIXES)


def refusal(name: str) -> str:
    return (
        f"'{name}' cannot name a value: as an environment variable, it has a meaning of its own. "
        "Choose another name."
    )
