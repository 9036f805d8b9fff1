using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Amble
{
    /// <summary>A call was refused, and nothing has changed. The message names the cause.</summary>
    public sealed class AmbleException : Exception
    {
        internal AmbleException(ErrorCode code, string field, string message) : base(message)
        {
            Code = code;
            Field = field;
        }

        /// <summary>The kind of failure.</summary>
        public ErrorCode Code { get; }

        /// <summary>The argument or field at fault, as C spells it; or an empty string.</summary>
        public string Field { get; }
    }

    internal static unsafe class Checks
    {
        /// <summary>What a callback threw. It must not unwind through C, and so waits for the call's end.</summary>
        [ThreadStatic] internal static Exception? Held;

        internal static string Text(byte* text) => Marshal.PtrToStringAnsi((IntPtr)text);

        internal static void Status(RawError* status)
        {
            if (Held is Exception held)
            {
                Held = null;
                ExceptionDispatchInfo.Capture(held).Throw();
            }
            if (status != null) throw new AmbleException(status->Code, Text(status->Field), Text(status->Message));
        }

        /// <summary>For what C cannot check, such as the length of an array.</summary>
        internal static void Require(bool holds, string field, string rule)
        {
            if (!holds) throw new AmbleException(ErrorCode.Invalid, field, field + " " + rule);
        }

        /// <summary>How much of an array to use: all of it, unless a count is given.</summary>
        internal static nuint Count(Array array, int? count, string name)
        {
            if (array == null) throw new ArgumentNullException(name);
            Require(count == null || (count >= 0 && count <= array.Length), "count", "must be within the array");
            return (nuint)(count ?? array.Length);
        }

        internal static void Length(Array? array, double length, string name) =>
            Require(array == null || array.Length == length, name, "must have one entry for each sample, cell, triangle or segment");

        /// <summary>An empty array pins as null, which would only measure.</summary>
        internal static IntPtr Room(byte[]? buffer, byte* first, void* anywhere) =>
            (IntPtr)(buffer?.Length == 0 ? anywhere : first);
    }
}
