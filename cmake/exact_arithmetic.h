/* The same bits everywhere need every operation rounded to a double on its own. These pragmas ask
 * for that where no build system has. Clang ignores its pragma under -ffp-contract=fast, which
 * amble_self_check() detects. */
#ifndef AMBLE_FLAGS_ARE_SET
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off", "no-tree-loop-vectorize", "no-tree-slp-vectorize")
#elif defined(_MSC_VER)
#pragma float_control(precise, on)
#pragma fp_contract(off)
#endif
#endif
