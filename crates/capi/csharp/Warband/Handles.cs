#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Warband
{
    /// <summary>The engine has refused a call, which changed nothing.</summary>
    public sealed class WarbandException : Exception
    {
        internal WarbandException(Status status, string message) : base(message) => Status = status;

        /// <summary>What sort of refusal it is.</summary>
        public Status Status { get; }
    }

    /// <summary>Something that the engine holds until it is disposed of.</summary>
    public abstract unsafe class Handle : IDisposable
    {
        private void* pointer;

        private protected Handle(void* pointer) => this.pointer = pointer;

        private protected void* Pointer => pointer != null ? pointer : throw new ObjectDisposedException(GetType().Name);

        /// <summary>Frees it. There is no finalizer, which could run in the middle of a call.</summary>
        public void Dispose()
        {
            Free(pointer);
            pointer = null;
        }

        private protected abstract void Free(void* pointer);

        internal static void Check(Status status)
        {
            if (status != Status.Ok)
            {
                throw new WarbandException(status, Marshal.PtrToStringUTF8((IntPtr)Native.warband_last_error()));
            }
        }

        internal static byte[] Utf8(string text) => Encoding.UTF8.GetBytes(text + '\0');
    }

    /// <summary>A map, kinds, squads, and what happens when. Any number of games can start from one.</summary>
    public sealed unsafe class Scenario : Handle
    {
        private Scenario(NativeScenario* scenario) : base(scenario) { }

        internal NativeScenario* Raw => (NativeScenario*)Pointer;

        /// <summary>For how many ticks <c>warband run</c> would play it.</summary>
        public uint Ticks
        {
            get
            {
                uint ticks;
                Check(Native.warband_scenario_ticks(Raw, &ticks));
                return ticks;
            }
        }

        /// <summary>Reads a scenario file, or a bare map.</summary>
        public static Scenario Load(string path)
        {
            NativeScenario* scenario;
            fixed (byte* name = Utf8(path)) Check(Native.warband_scenario_load(name, &scenario));
            return new Scenario(scenario);
        }

        /// <summary>Reads the text of one. The files that it names are looked for in a folder.</summary>
        public static Scenario Parse(string toml, string folder = "")
        {
            NativeScenario* scenario;
            fixed (byte* text = Utf8(toml), name = Utf8(folder)) Check(Native.warband_scenario_parse(text, name, &scenario));
            return new Scenario(scenario);
        }

        /// <summary>A map with nothing on it, from the symbols of its tiles, row by row.</summary>
        public static Scenario FromTerrain(ReadOnlySpan<byte> symbols, int width)
        {
            if (width <= 0 || symbols.Length % width != 0) throw new ArgumentException("the symbols are not whole rows");
            NativeScenario* scenario;
            fixed (byte* first = symbols) Check(Native.warband_scenario_from_terrain(first, width, symbols.Length / width, &scenario));
            return new Scenario(scenario);
        }

        /// <summary>Gives it the built-in kinds and those of the text of a kinds file.</summary>
        public void SetKinds(string toml)
        {
            fixed (byte* text = Utf8(toml)) Check(Native.warband_scenario_set_kinds(Raw, text));
        }

        /// <summary>Seeds its random numbers.</summary>
        public void SetSeed(ulong seed) => Check(Native.warband_scenario_set_seed(Raw, seed));

        private protected override void Free(void* pointer) => Native.warband_scenario_free((NativeScenario*)pointer);
    }

    /// <summary>A game at one moment, for a rollback.</summary>
    public sealed unsafe class Snapshot : Handle
    {
        internal Snapshot(NativeSnapshot* snapshot) : base(snapshot) { }

        internal NativeSnapshot* Raw => (NativeSnapshot*)Pointer;

        private protected override void Free(void* pointer) => Native.warband_snapshot_free((NativeSnapshot*)pointer);
    }
}
