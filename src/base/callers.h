/* The threads that are inside a call which may run the host's callbacks. If one of them asks for an
 * edit, it does so from a callback. Other threads are not affected. */
#ifndef AM_BASE_CALLERS_H
#define AM_BASE_CALLERS_H

#include "base/error.h"

/* A thread takes any free seat in the row that its name leads to. One that finds none goes
 * unchecked, which takes some dozens of threads in one world at once. */
enum { CALLER_ROWS = 16, CALLER_SEATS = 8 };

/* Null while it is free. */
typedef void *volatile Seat;

typedef struct Callers {
    Seat ever; /* not null once any seat has been taken */
    Seat seats[CALLER_ROWS][CALLER_SEATS];
} Callers;

#if defined(__GNUC__) || defined(__clang__)
#define SEAT_LOAD(seat) __atomic_load_n(seat, __ATOMIC_RELAXED)
#define SEAT_STORE(seat, thread) __atomic_store_n(seat, thread, __ATOMIC_RELAXED)
#else
#define SEAT_LOAD(seat) (*(seat))
#define SEAT_STORE(seat, thread) (void)(*(seat) = (thread))
#endif

/* Gives the seat to leave, or null. It is the one change that queries make to a world. */
Seat *am_callers_enter(const Callers *callers);

static inline void callers_leave(Seat *seat) {
    if (RARELY(seat)) SEAT_STORE(seat, NULL);
}

amble_status am_callers_refuse(const Callers *callers);

/* An error if this thread has a seat. */
static inline amble_status callers_check(const Callers *callers) {
    return RARELY(SEAT_LOAD(&callers->ever)) ? am_callers_refuse(callers) : AMBLE_OK;
}

#endif
