#include "base/callers.h"

#include <errno.h>

#if defined(__GNUC__) || defined(__clang__)
static bool take_seat(Seat *seat, void *thread) {
    void *nobody = NULL;
    return __atomic_compare_exchange_n(seat, &nobody, thread, false, __ATOMIC_RELAXED,
                                       __ATOMIC_RELAXED);
}
#else
#include <intrin.h>
static bool take_seat(Seat *seat, void *thread) {
    return !_InterlockedCompareExchangePointer(seat, thread, NULL);
}
#endif

/* Each thread has an errno of its own, so its address is a name that needs no variable of ours. */
static void *this_thread(void) { return &errno; }

static Seat *row_of_thread(const Callers *callers, const void *thread) {
    uint64_t mixed = (uint64_t)(uintptr_t)thread * 0x9e3779b97f4a7c15u;
    return (Seat *)callers->seats[(mixed >> 48) % CALLER_ROWS];
}

Seat *am_callers_enter(const Callers *callers) {
    void *thread = this_thread();
    Seat *row = row_of_thread(callers, thread);
    if (!SEAT_LOAD(&callers->ever)) SEAT_STORE((Seat *)&callers->ever, thread);
    for (int i = 0; i < CALLER_SEATS; i++)
        if (take_seat(&row[i], thread)) return &row[i];
    return NULL;
}

amble_status am_callers_refuse(const Callers *callers) {
    void *thread = this_thread();
    const Seat *row = row_of_thread(callers, thread);
    for (int i = 0; i < CALLER_SEATS; i++)
        REQUIRE(SEAT_LOAD(&row[i]) != thread, "world",
                "must not be edited, nor a character moved, from inside a callback");
    return AMBLE_OK;
}
