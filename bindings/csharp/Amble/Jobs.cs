using System;
using System.Collections.Concurrent;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading.Tasks;

namespace Amble
{
    /// <summary>A job system for crowds. One object serves one crowd at a time.</summary>
    public abstract class Jobs
    {
        private static readonly ConcurrentDictionary<IntPtr, TaskFunction> Tasks = new();
        private readonly Action<int, int> _share;
        private IntPtr _work;
        private TaskFunction? _task;
        private int _count;
        private Exception? _thrown;

        /// <summary>For a subclass.</summary>
        protected Jobs() => _share = RunShare;

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void TaskFunction(IntPtr work, nuint begin, nuint end);

        /// <summary>Runs <c>share(begin, end)</c> on ranges that cover 0 to count once, on any threads, and returns when all are done.</summary>
        protected abstract void ParallelFor(int count, Action<int, int> share);

        internal void Run(IntPtr task, IntPtr work, int count)
        {
            _task = Tasks.GetOrAdd(task, pointer => Marshal.GetDelegateForFunctionPointer<TaskFunction>(pointer));
            (_work, _count, _thrown) = (work, count, null);
            try { ParallelFor(count, _share); }
            finally { _count = 0; }
            if (_thrown != null) ExceptionDispatchInfo.Capture(_thrown).Throw();
        }

        /// <summary>What a callback throws on another thread is carried to the caller's.</summary>
        private void RunShare(int begin, int end)
        {
            Checks.Require(begin >= 0 && begin <= end && end <= _count, "share", "must be within the running loop");
            var before = Checks.Held;
            _task!(_work, (nuint)begin, (nuint)end);
            if (Checks.Held != before) _thrown = Checks.Held;
            Checks.Held = before;
        }
    }

    /// <summary>.NET's thread pool, which makes a little garbage on each loop.</summary>
    public sealed class ThreadPoolJobs : Jobs
    {
        /// <inheritdoc/>
        protected override void ParallelFor(int count, Action<int, int> share)
        {
            if (count > 0) Parallel.ForEach(Partitioner.Create(0, count), range => share(range.Item1, range.Item2));
        }
    }
}
