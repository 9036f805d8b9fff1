using System;

namespace Amble
{
    /// <summary>What is kept for a character: its callbacks, and where its last report's arrays are.</summary>
    internal sealed unsafe class CharacterData
    {
        internal IntPtr FilterContext;
        internal IntPtr[] MoveContexts = Array.Empty<IntPtr>();

        /// <summary>Only the arrays and their counts matter. In either kind of world they hold 3D items.</summary>
        internal MoveResult2D Arrays;

        internal void Note(in MoveResult result)
        {
            Arrays.Contacts = (IntPtr)result.Contacts;
            Arrays.Pushes = (IntPtr)result.Pushes;
            Arrays.Events = result.Events;
            Arrays.ContactCount = result.ContactCount;
            Arrays.PushCount = result.PushCount;
            Arrays.EventCount = result.EventCount;
        }

        internal void Note(in MoveResult2D result) => Arrays = result;

        internal void Release()
        {
            Forget();
            Callbacks.Release(FilterContext);
            Array.ForEach(MoveContexts, Callbacks.Release);
        }

        /// <summary>Before a move, since one that fails may have moved the arrays.</summary>
        internal void Forget() => Arrays.ContactCount = Arrays.PushCount = Arrays.EventCount = 0;
    }

    internal sealed class ListReader<T>
    {
        internal readonly Func<CharacterData, uint> Count;
        internal readonly Func<CharacterData, uint, T> Item;

        internal ListReader(Func<CharacterData, uint> count, Func<CharacterData, uint, T> item) => (Count, Item) = (count, item);
    }

    internal static unsafe class ListReaders
    {
        internal static readonly ListReader<Event> Events = new(data => data.Arrays.EventCount, (data, at) => data.Arrays.Events[at]);
        internal static readonly ListReader<Contact> Contacts = new(data => data.Arrays.ContactCount, (data, at) => ((Contact*)data.Arrays.Contacts)[at]);
        internal static readonly ListReader<Push> Pushes = new(data => data.Arrays.PushCount, (data, at) => ((Push*)data.Arrays.Pushes)[at]);

        internal static readonly ListReader<Contact2D> Contacts2D = new(Contacts.Count, (data, at) =>
        {
            fixed (MoveResult2D* result = &data.Arrays) return Native.amble2_result_contact(result, at);
        });

        internal static readonly ListReader<Push2D> Pushes2D = new(Pushes.Count, (data, at) =>
        {
            fixed (MoveResult2D* result = &data.Arrays) return Native.amble2_result_push(result, at);
        });
    }

    /// <summary>
    /// The contacts, pushes or events of a character's last move, read in place. It always shows the newest
    /// move, and is empty once the character or its world is gone.
    /// </summary>
    public readonly struct ReportList<T>
    {
        private readonly WorldHandle? _world;
        private readonly CharacterData _data;
        private readonly ListReader<T> _reader;

        internal ReportList(WorldHandle world, CharacterData data, ListReader<T> reader) => (_world, _data, _reader) = (world, data, reader);

        /// <summary>How many there are.</summary>
        public int Count => _world?.IsClosed == false ? (int)_reader.Count(_data) : 0;

        /// <summary>One of them.</summary>
        public T this[int index]
        {
            get
            {
                if (index < 0 || index >= Count) throw new ArgumentOutOfRangeException(nameof(index));
                var item = _reader.Item(_data, (uint)index);
                GC.KeepAlive(_world);
                return item;
            }
        }

        /// <summary>For <c>foreach</c>, with no garbage.</summary>
        public Enumerator GetEnumerator() => new(this);

        /// <summary>A place in the list.</summary>
        public struct Enumerator
        {
            private readonly ReportList<T> _list;
            private int _index;

            internal Enumerator(ReportList<T> list) => (_list, _index) = (list, -1);

            /// <summary>The item here.</summary>
            public readonly T Current => _list[_index];

            /// <summary>Goes on to the next, if there is one.</summary>
            public bool MoveNext() => ++_index < _list.Count;
        }
    }
}
