/* The level that the tests of saved states use. */
#include "../../tests/state/playground.c" /* NOLINT(bugprone-suspicious-include) */
