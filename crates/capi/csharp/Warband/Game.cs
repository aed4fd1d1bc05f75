#nullable enable
using System;

namespace Warband
{
    /// <summary>A running game. Its reads may run together; any other call must be the only one.</summary>
    public sealed unsafe partial class Game : Handle
    {
        /// <summary>In place of an id: nobody, or nothing.</summary>
        public const ulong None = ulong.MaxValue;

        /// <summary>Starts a scenario.</summary>
        public Game(Scenario scenario) : base(Start(scenario)) { }

        private Game(NativeGame* game) : base(game) { }

        /// <summary>Peers and recordings agree only under the same version of the rules.</summary>
        public static uint RulesVersion => Native.warband_rules_version();

        private NativeGame* Raw => (NativeGame*)Pointer;

        /// <summary>Advances it by one tick.</summary>
        public void Step() => Check(Native.warband_step(Raw));

        /// <summary>How it stands.</summary>
        public GameInfo Info()
        {
            GameInfo info;
            Check(Native.warband_info(Raw, &info));
            return info;
        }

        /// <summary>A digest of its whole state, which is the same on every platform.</summary>
        public ulong Hash()
        {
            ulong hash;
            Check(Native.warband_hash(Raw, &hash));
            return hash;
        }

        /// <summary>The work a tick of A* and of flow fields. With 0 a budget suits the number of units.</summary>
        public void SetBudgets(uint path, uint field) => Check(Native.warband_set_budgets(Raw, path, field));

        /// <summary>A save.</summary>
        public byte[] Save()
        {
            NativeBytes* bytes;
            Check(Native.warband_save(Raw, &bytes));
            return Take(bytes);
        }

        /// <summary>Resumes a save.</summary>
        public static Game Load(ReadOnlySpan<byte> save)
        {
            NativeGame* game;
            fixed (byte* first = save) Check(Native.warband_load(first, (nuint)save.Length, &game));
            return new Game(game);
        }

        /// <summary>The game as it is now.</summary>
        public Snapshot TakeSnapshot()
        {
            NativeSnapshot* snapshot;
            Check(Native.warband_snapshot(Raw, &snapshot));
            return new Snapshot(snapshot);
        }

        /// <summary>Goes back to a snapshot, which can be used again.</summary>
        public void Restore(Snapshot snapshot) => Check(Native.warband_restore(Raw, snapshot.Raw));

        /// <summary>Records every input from now on, and a hash every so many ticks.</summary>
        public void StartRecording(uint checkEvery) => Check(Native.warband_start_recording(Raw, checkEvery));

        /// <summary>Ends the recording.</summary>
        public byte[] StopRecording()
        {
            NativeBytes* bytes;
            Check(Native.warband_stop_recording(Raw, &bytes));
            return Take(bytes);
        }

        /// <summary>Plays a recording, checks it, and returns the game as it ends.</summary>
        public static Game Replay(ReadOnlySpan<byte> recording)
        {
            NativeGame* game;
            fixed (byte* first = recording) Check(Native.warband_replay(first, (nuint)recording.Length, &game));
            return new Game(game);
        }

        private protected override void Free(void* pointer) => Native.warband_game_free((NativeGame*)pointer);

        private static NativeGame* Start(Scenario scenario)
        {
            NativeGame* game;
            Check(Native.warband_game_new(scenario.Raw, &game));
            return game;
        }

        private static byte[] Take(NativeBytes* source)
        {
            nuint length = 0;
            Native.warband_read_bytes(source, null, 0, &length);
            var bytes = new byte[(int)length];
            fixed (byte* first = bytes) Native.warband_read_bytes(source, first, length, &length);
            Native.warband_bytes_free(source);
            return bytes;
        }
    }
}
