/* Threads, a lock and a condition, on Win32 or POSIX. */
#ifndef POOL_PLATFORM_H
#define POOL_PLATFORM_H

#include <stdbool.h>

/* What each started thread runs. */
static void serve(void *argument);

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <process.h>
#include <windows.h>

typedef HANDLE Thread;
typedef SRWLOCK Lock;
typedef CONDITION_VARIABLE Condition;
#define LOCK_INITIAL SRWLOCK_INIT
#define CONDITION_INITIAL CONDITION_VARIABLE_INIT

static void lock_take(Lock *lock) { AcquireSRWLockExclusive(lock); }
static void lock_give(Lock *lock) { ReleaseSRWLockExclusive(lock); }
static void lock_destroy(Lock *lock) { (void)lock; }

static void condition_wait(Condition *condition, Lock *lock) {
    SleepConditionVariableSRW(condition, lock, INFINITE, 0);
}
static void condition_wake_all(Condition *condition) { WakeAllConditionVariable(condition); }
static void condition_destroy(Condition *condition) { (void)condition; }

static unsigned __stdcall thread_main(void *argument) {
    serve(argument);
    return 0;
}

static bool thread_start(Thread *thread, void *argument) {
    *thread = (HANDLE)_beginthreadex(NULL, 0, thread_main, argument, 0, NULL);
    return *thread != NULL;
}

static void thread_join(Thread thread) {
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
}

static long processor_count(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return (long)system.dwNumberOfProcessors;
}

#else

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

typedef pthread_t Thread;
typedef pthread_mutex_t Lock;
typedef pthread_cond_t Condition;
#define LOCK_INITIAL PTHREAD_MUTEX_INITIALIZER
#define CONDITION_INITIAL PTHREAD_COND_INITIALIZER

static void lock_take(Lock *lock) { pthread_mutex_lock(lock); }
static void lock_give(Lock *lock) { pthread_mutex_unlock(lock); }
static void lock_destroy(Lock *lock) { pthread_mutex_destroy(lock); }

static void condition_wait(Condition *condition, Lock *lock) { pthread_cond_wait(condition, lock); }
static void condition_wake_all(Condition *condition) { pthread_cond_broadcast(condition); }
static void condition_destroy(Condition *condition) { pthread_cond_destroy(condition); }

static void *thread_main(void *argument) {
    serve(argument);
    return NULL;
}

static bool thread_start(Thread *thread, void *argument) {
    return pthread_create(thread, NULL, thread_main, argument) == 0;
}

static void thread_join(Thread thread) { pthread_join(thread, NULL); }

static long processor_count(void) {
#ifdef CPU_COUNT /* a container may be given fewer processors than the machine has */
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
    return sysconf(_SC_NPROCESSORS_ONLN);
}

#endif
#endif
