using System;
using System.Collections.Generic;
using System.Text;

namespace Amble
{
    /// <summary>What an editor needs to know of one of the <see cref="Settings"/>.</summary>
    public sealed unsafe class SettingInfo
    {
        internal readonly RawSettingInfo* Raw;

        private SettingInfo(RawSettingInfo* raw) => Raw = raw;

        /// <summary>As C spells it.</summary>
        public string Name => Checks.Text(Raw->Name);

        /// <summary>A heading; the settings of one group are neighbours.</summary>
        public string Group => Checks.Text(Raw->Group);

        /// <summary>One line.</summary>
        public string Help => Checks.Text(Raw->Help);

        /// <summary>The names of its values, if it is a choice.</summary>
        public IReadOnlyList<string> Choices => Type == SettingType.Choice ? Checks.Text(Raw->Choices).Split(' ') : Array.Empty<string>();

        /// <summary>The type of its field.</summary>
        public SettingType Type => Raw->Type;

        /// <summary>What it measures.</summary>
        public SettingUnit Unit => Raw->Unit;

        /// <summary>Its value in <see cref="Settings.Default"/>.</summary>
        public double DefaultValue => Raw->DefaultValue;

        /// <summary>What is allowed, inclusive.</summary>
        public (double Min, double Max) Range => (Raw->Min, Raw->Max);

        /// <summary>The most that games usually want.</summary>
        public double SliderMax => Raw->SliderMax;

        /// <summary>Describes every setting.</summary>
        public static IReadOnlyList<SettingInfo> All()
        {
            var all = new List<SettingInfo>();
            while (Wrap(Native.amble_setting_at((nuint)all.Count)) is SettingInfo next) all.Add(next);
            return all;
        }

        /// <summary>Describes the setting with a name, as C spells it; or gives null.</summary>
        public static SettingInfo? Find(string name)
        {
            fixed (byte* text = Encoding.UTF8.GetBytes(name + "\0")) return Wrap(Native.amble_setting_find(text));
        }

        private static SettingInfo? Wrap(RawSettingInfo* raw) => raw == null ? null : new SettingInfo(raw);
    }

    public unsafe partial struct Settings
    {
        /// <summary>A setting of any type, as a number.</summary>
        public double this[SettingInfo setting]
        {
            get { fixed (Settings* self = &this) return Native.amble_settings_get(self, setting.Raw); }
            set { fixed (Settings* self = &this) Checks.Status(Native.amble_settings_set(self, setting.Raw, value)); }
        }
    }

    /// <summary>The calls that need no world, and the limits.</summary>
    public static unsafe partial class Library
    {
        /// <summary>The library's version, as "major.minor.patch".</summary>
        public static string Version() => Checks.Text(Native.amble_version());
    }
}
