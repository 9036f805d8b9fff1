using System;

namespace Amble
{
    /// <summary>What a character or a query meets. By default: every solid collider. Make one and use it again.</summary>
    public sealed class Filter
    {
        /// <summary>Meets what shares a bit of its layer with this.</summary>
        public ulong Mask { get; set; } = ulong.MaxValue;

        /// <summary>Queries only: meet sensors, water and ladders too.</summary>
        public bool Sensors { get; set; }

        /// <summary>Queries only: meet solid characters too.</summary>
        public bool Characters { get; set; }

        /// <summary>Colliders that it passes through.</summary>
        public ColliderId[]? Ignore { get; set; }

        /// <summary>A character that it passes through.</summary>
        public CharacterId IgnoreCharacter { get; set; }

        /// <summary>Other roles for the materials of grids.</summary>
        public MaterialRole[]? Roles { get; set; }

        /// <summary>Whether to meet an owner. Asked anew on each move and query.</summary>
        public Func<Owner, bool>? Accept { get; set; }

        /// <summary>The last word on the role of a grid's material. <see cref="Roles"/> is faster.</summary>
        public Func<Owner, ushort, Role, Role>? RoleOf { get; set; }

        internal bool HasCallbacks => Accept != null || RoleOf != null;

        /// <summary>A context for a character, which later changes to this filter do not reach.</summary>
        internal IntPtr KeepCopy() => HasCallbacks ? Callbacks.Keep(MemberwiseClone()) : IntPtr.Zero;
    }

    /// <summary>Writes a filter as C takes it, which is good until the end of a <c>using</c>.</summary>
    internal readonly unsafe ref struct FilterLease
    {
        private readonly Pin _ignore, _roles;
        private readonly Loan _loan;

        internal FilterLease(Filter? filter, RawFilter* raw)
        {
            var (ignore, roles) = (filter?.Ignore, filter?.Roles);
            _ignore = new Pin(ignore);
            _roles = new Pin(roles);
            _loan = new Loan(filter?.HasCallbacks == true ? filter : null);
            *raw = RawFilter.Default;
            if (filter == null) return;
            raw->Mask = filter.Mask;
            raw->Sensors = filter.Sensors;
            raw->Characters = filter.Characters;
            raw->Ignore = (ColliderId*)_ignore.Address;
            raw->IgnoreCount = (nuint)(ignore?.Length ?? 0);
            raw->IgnoreCharacter = filter.IgnoreCharacter;
            raw->Roles = (MaterialRole*)_roles.Address;
            raw->RoleCount = (nuint)(roles?.Length ?? 0);
            raw->Accept = filter.Accept == null ? IntPtr.Zero : Callbacks.AcceptPointer;
            raw->RoleOf = filter.RoleOf == null ? IntPtr.Zero : Callbacks.RoleOfPointer;
            raw->Context = _loan.Context;
        }

        public void Dispose()
        {
            _ignore.Dispose();
            _roles.Dispose();
            _loan.Dispose();
        }
    }
}
