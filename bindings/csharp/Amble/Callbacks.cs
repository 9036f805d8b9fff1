using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Amble
{
    /// <summary>IL2CPP and Mono's ahead-of-time compiler know this attribute by its name.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }

    /// <summary>What C calls: static methods, which find the user's object by a handle in the context.</summary>
    internal static unsafe class Callbacks
    {
        private static readonly List<Delegate> Kept = new();

        internal static readonly IntPtr AcceptPointer = PointerTo<AcceptFunction>(OnAccept);
        internal static readonly IntPtr RoleOfPointer = PointerTo<RoleOfFunction>(OnRoleOf);
        internal static readonly IntPtr DistancePointer = PointerTo<DistanceFunction>(OnDistance);
        internal static readonly IntPtr ReadPointer = PointerTo<ReadFunction>(OnRead);
        internal static readonly IntPtr GatherPointer = PointerTo<GatherFunction>(OnGather);
        internal static readonly IntPtr LinePointer = PointerTo<LineFunction>(OnLine);
        internal static readonly IntPtr LinePointer2D = PointerTo<Line2DFunction>(OnLine2D);
        internal static readonly IntPtr TextPointer = PointerTo<TextFunction>(OnText);
        internal static readonly IntPtr TextPointer2D = PointerTo<Text2DFunction>(OnText2D);
        internal static readonly IntPtr ParallelForPointer = PointerTo<ParallelForFunction>(OnParallelFor);
        internal static readonly IntPtr PlanPointer = PointerTo<PlanFunction>(OnPlan);
        internal static readonly IntPtr AfterPointer = PointerTo<AfterFunction>(OnAfter);
        internal static readonly IntPtr AllocatePointer = PointerTo<AllocateFunction>(OnAllocate);
        internal static readonly IntPtr FreePointer = PointerTo<FreeFunction>(OnFree);
        internal static readonly IntPtr ReleasePointer = PointerTo<ReleaseFunction>(OnRelease);

        internal static IntPtr Keep(object target) => GCHandle.ToIntPtr(GCHandle.Alloc(target));

        internal static void Release(IntPtr context)
        {
            if (context != IntPtr.Zero) GCHandle.FromIntPtr(context).Free();
        }

        /// <summary>Ends a call that keeps a context only if it succeeds.</summary>
        internal static void HandOver(RawError* status, IntPtr context)
        {
            if (status != null) Release(context);
            Checks.Status(status);
        }

        private static IntPtr PointerTo<T>(T function) where T : Delegate
        {
            Kept.Add(function);
            return Marshal.GetFunctionPointerForDelegate(function);
        }

        private static T Target<T>(IntPtr context) => (T)GCHandle.FromIntPtr(context).Target;

        private static byte Store(ushort? answer, ushort* material)
        {
            *material = answer ?? 0;
            return answer.HasValue ? (byte)1 : (byte)0;
        }

        /// <summary>Once a callback has thrown, the rest of the call gets neutral answers.</summary>
        private static bool Sound => Checks.Held == null;

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate byte AcceptFunction(IntPtr context, Owner* owner);

        [MonoPInvokeCallback(typeof(AcceptFunction))]
        private static byte OnAccept(IntPtr context, Owner* owner)
        {
            try { if (Sound) return Target<Filter>(context).Accept?.Invoke(*owner) == false ? (byte)0 : (byte)1; }
            catch (Exception error) { Checks.Held = error; }
            return (byte)1;
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate Role RoleOfFunction(IntPtr context, Owner* grid, ushort material, Role role);

        [MonoPInvokeCallback(typeof(RoleOfFunction))]
        private static Role OnRoleOf(IntPtr context, Owner* grid, ushort material, Role role)
        {
            try { if (Sound) return Target<Filter>(context).RoleOf?.Invoke(*grid, material, role) ?? role; }
            catch (Exception error) { Checks.Held = error; }
            return role;
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate double DistanceFunction(IntPtr context, Vec3 point);

        [MonoPInvokeCallback(typeof(DistanceFunction))]
        private static double OnDistance(IntPtr context, Vec3 point)
        {
            try { if (Sound) return Target<Func<Vec3, double>>(context)(point); }
            catch (Exception error) { Checks.Held = error; }
            return double.NaN;
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate byte ReadFunction(IntPtr context, Cell cell, ushort* material);

        [MonoPInvokeCallback(typeof(ReadFunction))]
        private static byte OnRead(IntPtr context, Cell cell, ushort* material)
        {
            try { if (Sound) return Store(Target<Func<Cell, ushort?>>(context)(cell), material); }
            catch (Exception error) { Checks.Held = error; }
            return (byte)0;
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void GatherFunction(IntPtr context, Aabb box, IntPtr sink);

        [MonoPInvokeCallback(typeof(GatherFunction))]
        private static void OnGather(IntPtr context, Aabb box, IntPtr sink)
        {
            try { if (Sound) Target<Gather>(context)(box, new Sink(sink)); }
            catch (Exception error) { Checks.Held = error; }
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void LineFunction(IntPtr context, Vec3 from, Vec3 to, uint colour);

        [MonoPInvokeCallback(typeof(LineFunction))]
        private static void OnLine(IntPtr context, Vec3 from, Vec3 to, uint colour)
        {
            try { if (Sound) Target<Painter<Vec3>>(context).Line(from, to, colour); }
            catch (Exception error) { Checks.Held = error; }
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void Line2DFunction(IntPtr context, Vec2D from, Vec2D to, uint colour);

        [MonoPInvokeCallback(typeof(Line2DFunction))]
        private static void OnLine2D(IntPtr context, Vec2D from, Vec2D to, uint colour)
        {
            try { if (Sound) Target<Painter<Vec2D>>(context).Line(from, to, colour); }
            catch (Exception error) { Checks.Held = error; }
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void TextFunction(IntPtr context, Vec3 at, byte* text);

        [MonoPInvokeCallback(typeof(TextFunction))]
        private static void OnText(IntPtr context, Vec3 at, byte* text)
        {
            try { if (Sound) Target<Painter<Vec3>>(context).Text(at, Checks.Text(text)); }
            catch (Exception error) { Checks.Held = error; }
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void Text2DFunction(IntPtr context, Vec2D at, byte* text);

        [MonoPInvokeCallback(typeof(Text2DFunction))]
        private static void OnText2D(IntPtr context, Vec2D at, byte* text)
        {
            try { if (Sound) Target<Painter<Vec2D>>(context).Text(at, Checks.Text(text)); }
            catch (Exception error) { Checks.Held = error; }
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void ParallelForFunction(IntPtr context, IntPtr task, IntPtr work, nuint count);

        [MonoPInvokeCallback(typeof(ParallelForFunction))]
        private static void OnParallelFor(IntPtr context, IntPtr task, IntPtr work, nuint count)
        {
            try { Target<Jobs>(context).Run(task, work, (int)count); }
            catch (Exception error) { Checks.Held = error; }
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate byte PlanFunction(RawTick* tick, IntPtr context);

        [MonoPInvokeCallback(typeof(PlanFunction))]
        private static byte OnPlan(RawTick* tick, IntPtr context)
        {
            try { if (Sound && Target<Move>(context).Plan(new Tick(tick))) return 1; }
            catch (Exception error) { Checks.Held = error; }
            return 0;
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void AfterFunction(RawTick* tick, IntPtr context);

        [MonoPInvokeCallback(typeof(AfterFunction))]
        private static void OnAfter(RawTick* tick, IntPtr context)
        {
            try { if (Sound) Target<Move>(context).After(new Tick(tick)); }
            catch (Exception error) { Checks.Held = error; }
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate IntPtr AllocateFunction(IntPtr context, nuint size);

        [MonoPInvokeCallback(typeof(AllocateFunction))]
        private static IntPtr OnAllocate(IntPtr context, nuint size)
        {
            try { return Target<AllocatorLease>(context).Allocate(size); }
            catch (Exception error) { Checks.Held ??= error; }
            return IntPtr.Zero;
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void FreeFunction(IntPtr context, IntPtr memory, nuint size);

        [MonoPInvokeCallback(typeof(FreeFunction))]
        private static void OnFree(IntPtr context, IntPtr memory, nuint size)
        {
            try { Target<AllocatorLease>(context).Release(memory, size); }
            catch (Exception error) { Checks.Held ??= error; }
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void ReleaseFunction(IntPtr context);

        [MonoPInvokeCallback(typeof(ReleaseFunction))]
        private static void OnRelease(IntPtr context) => Release(context);
    }

    /// <summary>Lends an object to C until the end of a <c>using</c>.</summary>
    internal readonly ref struct Loan
    {
        internal Loan(object? target) => Context = target == null ? IntPtr.Zero : Callbacks.Keep(target);

        internal IntPtr Context { get; }

        public void Dispose() => Callbacks.Release(Context);
    }
}
