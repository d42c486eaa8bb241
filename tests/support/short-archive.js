// The shortest archive worth importing.
import { dozeCanesArchive } from './scenes.js';

/** White resigns at once. Each `game` id gives another head, and so another game to the server. */
export const resignedArchive = (game = 'resigned') =>
  dozeCanesArchive({ game }, [
    { type: 'seat_left', seat: 0, reason: 'resigned' },
    { type: 'game_finished', reason: 'last_seat', winner: 1, ranking: [1, 0], secret: null },
  ]);
