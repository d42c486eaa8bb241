#include "engine/formats/score_sheet/score_sheet.h"

#include "engine/formats/archive/reader.h"
#include "engine/formats/score_sheet/scorer.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    Lines lines;
    Heading heading;
    Scorer scorer;
    WrittenTurn turn; /* read, but not yet played, since more of it may follow */
    bool in_drawing;
    Fault first_line; /* why it is not a game's name, which matters if no later line is */
    Fault *fault;
} Sheet;

static bool has_begun(const Sheet *sheet)
{
    return sheet->scorer.game.version > 0;
}

static bool begin(Sheet *sheet, Seat first_seat)
{
    char midnight[DATE_SIZE + TIMESTAMP_SIZE];
    snprintf(midnight, sizeof midnight, "%sT00:00:00.000Z", sheet->heading.details.date);
    Millis day;
    if (!sheet->scorer.keeper.game)
        sheet->scorer.keeper =
            (Scorekeeper){"score-sheet", "scorekeeper", timestamp_parse(midnight, &day) ? day : 0};
    return scorer_begin(&sheet->scorer, &sheet->heading, first_seat, sheet->fault);
}

static bool play_turn(Sheet *sheet, bool is_last)
{
    Fault fault = {0};
    bool played = !has_begun(sheet) || scorer_play(&sheet->scorer, &sheet->turn, is_last, &fault);
    if (!played)
        *sheet->fault = fault;
    sheet->turn = (WrittenTurn){sheet->turn.line, NONE, NONE};
    return played;
}

static bool has_move(Cursor at)
{
    return strchr(at, '/') &&
           g_regex_match_simple("(?<![/\\d])(\\d\\d?|[a-z]) ?/ ?(\\d\\d?(?![/\\d])|[a-z])", at, 0, 0) &&
           strpbrk(at, "0123456789");
}

/* "#2 Spring 2-6 hand/6" is a remark, but was probably meant as turn 2. */
static void warn_of_hidden_move(const Sheet *sheet, Cursor remark)
{
    if (remark && has_move(remark))
        lines_warn(&sheet->lines, "remark_skipped", MESSAGE("sheet_move_in_remark"));
}

static bool read_play(Sheet *sheet)
{
    WrittenTurn line;
    warn_of_hidden_move(sheet, strchr(sheet->lines.plain, '#'));
    if (!turn_read(&sheet->heading, &sheet->lines, &line, sheet->fault))
        return false;
    if (line.seat != NONE) {
        bool ready = has_begun(sheet) ? play_turn(sheet, false) : begin(sheet, line.seat);
        sheet->turn = line;
        return ready;
    }
    if (line.count && !has_begun(sheet))
        return refuse_sheet(sheet->fault, MESSAGE("sheet_move_before_throw"));
    for (int i = 0; i < line.count; i++)
        if (!turn_add_entry(&sheet->turn, &line.entries[i], sheet->fault))
            return false;
    return true;
}

static bool refuse_result(const Game *game, Fault *fault)
{
    if (game->status != GAME_FINISHED)
        return refuse_sheet(fault, MESSAGE("sheet_result_too_early"));
    if (game->result.winner == NONE)
        return refuse_sheet(fault, game->result.reason == END_ABANDONED ? MESSAGE("sheet_game_is_abandoned")
                                                                        : MESSAGE("sheet_game_is_drawn"));
    return refuse_sheet(
        fault,
        MESSAGE("sheet_other_winner", ARG_TEXT("seat", game->contest.rules.seat[game->result.winner].label)));
}

static bool read_result(Sheet *sheet, Cursor at)
{
    const Game *game = &sheet->scorer.game;
    Seat winner = NONE;
    if (!has_more(&at) || take_any(&at, "unfinished"))
        return true;
    if (!has_begun(sheet))
        return refuse_sheet(sheet->fault, MESSAGE("sheet_result_before_turns"));
    if (!play_turn(sheet, true))
        return false;
    if (take_any(&at, "abandoned"))
        return game->status == GAME_ACTIVE
                   ? scorer_abandon(&sheet->scorer, sheet->fault)
                   : game->result.reason == END_ABANDONED || refuse_result(game, sheet->fault);
    if (!take_any(&at, "drawn|draw|a draw") &&
        !heading_require_seat(&sheet->heading, &at, &winner, sheet->fault))
        return false;
    if (take_any(&at, RESIGNS) || take_any(&at, "loses|lost"))
        return refuse_sheet(sheet->fault, MESSAGE("sheet_result_names_loser"));
    return (game->status == GAME_FINISHED && game->result.winner == winner) ||
           refuse_result(game, sheet->fault);
}

static bool read_ranking(Sheet *sheet, Cursor at)
{
    const Game *game = &sheet->scorer.game;
    if (!play_turn(sheet, true))
        return false;
    const SeatList *ranking = &game->result.ranking;
    for (int place = 0, number; has_more(&at); place++) {
        Seat seat;
        if (take_number(&at, &number))
            has_more(&at);
        if (!heading_require_seat(&sheet->heading, &at, &seat, sheet->fault))
            return false;
        if (place >= ranking->count)
            return refuse_sheet(sheet->fault, MESSAGE("sheet_no_such_ranking"));
        if (ranking->seats[place] != seat)
            return refuse_sheet(
                sheet->fault,
                MESSAGE("sheet_other_ranking", ARG_INT("place", place + 1),
                        ARG_TEXT("seat", game->contest.rules.seat[ranking->seats[place]].label)));
    }
    return true;
}

/* Remarks, and the headings of a printed sheet's columns. */
static bool says_nothing(Cursor at)
{
    if (take_any(&at, "note|notes") || take_any(&at, "unfinished"))
        return true;
    while (has_more(&at))
        if (!take_any(&at, "no|nr|turn|turns|who|seat|player|players|dice|throw|moves|move|tablas score "
                           "sheet|score sheet"))
            return false;
    return true;
}

/* The lines that `tablas replay` draws never begin as a numbered turn does. */
static bool pass_over_drawing(Sheet *sheet, Cursor at)
{
    int number;
    return !(take_number(&at, &number) && *at == '.' &&
             heading_take_seat(&sheet->heading, &(Cursor){at + 1}, &(Seat){0})) ||
           refuse_sheet(sheet->fault, MESSAGE("sheet_turn_below_board"));
}

static bool skip_line(Sheet *sheet)
{
    lines_warn(&sheet->lines, "line_skipped",
               MESSAGE("sheet_line_skipped", ARG_TEXT("text", sheet->lines.written)));
    return true;
}

/* Such as a title. If play begins with no game named, the first of these is refused after all. */
static bool skip_before_name(Sheet *sheet, Cursor at)
{
    if (!sheet->first_line.code) {
        heading_read_terms(&sheet->heading, &sheet->lines, &sheet->first_line);
        lines_quote(&sheet->lines, &sheet->first_line);
        sheet->first_line.line = sheet->lines.number;
    }
    return !has_move(at) && skip_line(sheet);
}

/* As in "Scorer: Els". */
static bool is_unknown_heading(Cursor at)
{
    size_t label = strcspn(at, ":0123456789");
    return at[label] == ':' && label > strspn(at, " ") && !strpbrk(at, "/>") &&
           !g_regex_match_simple("\\d *- *\\d", at, 0, 0);
}

/* A player's name beats a word of some language that would begin another kind of line. */
static bool begins_turn_by_name(const Heading *heading, Cursor at)
{
    for (Seat seat = 0; seat < MAX_SEATS; seat++) {
        Cursor end = at;
        if (heading->plain_names[seat] && take_words(&end, heading->plain_names[seat]) && has_move(end) &&
            take_number(&end, &(int){0}))
            return true;
    }
    return false;
}

static bool read_sheet_line(Sheet *sheet)
{
    Heading *heading = &sheet->heading;
    Cursor at = sheet->lines.plain;
    if (sheet->in_drawing)
        return pass_over_drawing(sheet, at);
    if (begins_turn_by_name(heading, at))
        return read_play(sheet);
    if (says_nothing(at)) {
        warn_of_hidden_move(sheet, at);
        return true;
    }
    LineOutcome outcome = heading_read_details(heading, &sheet->lines, sheet->fault);
    if (outcome == LINE_OF_ANOTHER_KIND && !heading->variant.ruleset && !heading_names_ruleset(at))
        return skip_before_name(sheet, at);
    if (outcome == LINE_OF_ANOTHER_KIND && !has_begun(sheet))
        outcome = heading_read_terms(heading, &sheet->lines, sheet->fault);
    if (outcome != LINE_OF_ANOTHER_KIND)
        return outcome == LINE_READ;
    if (take_any(&at, "result|winner"))
        return read_result(sheet, at);
    if (take_any(&at, "ranking"))
        return read_ranking(sheet, at);
    if (take_any(&at, "the board"))
        return (sheet->in_drawing = true);
    if (take_any(&at, "thrown for who begins") && strchr(at, '.'))
        at = strchr(at, '.') + 1;
    Cursor verb = at;
    Seat seat;
    bool of_seat = heading_take_seat(heading, &verb, &seat);
    if (of_seat && take_any(&verb, "wins"))
        return read_result(sheet, at);
    if (of_seat && !has_begun(sheet) && take_any(&verb, BEGINS) && !has_more(&verb))
        return heading_require_seat(heading, &at, &seat, sheet->fault) && begin(sheet, seat);
    if (!of_seat && heading_names_ruleset(at))
        return refuse_sheet(sheet->fault, MESSAGE("sheet_second_game"));
    if (!of_seat && is_unknown_heading(at))
        return skip_line(sheet);
    return read_play(sheet);
}

static bool read_all(Sheet *sheet)
{
    Fault *fault = sheet->fault;
    while (lines_next(&sheet->lines, fault) && read_sheet_line(sheet))
        continue;
    lines_quote(&sheet->lines, fault);
    if (!sheet->heading.variant.ruleset && sheet->first_line.code && !fault->code)
        *fault = sheet->first_line;
    if (fault->code && fault->line)
        return false;
    if (!fault->code && !has_begun(sheet))
        refuse_sheet(fault, MESSAGE("sheet_without_turns"));
    fault->line = sheet->lines.number;
    /* A fault in the turn that is still to be played comes first. */
    return play_turn(sheet, true) && !fault->code;
}

static bool require_score_sheet(Input *input, Fault *fault)
{
    bool too_large = input_has(input, SCORE_SHEET_BYTES + 1) || input->bytes_read > SCORE_SHEET_BYTES;
    if (!input_require_text(input, FAULT_INVALID_SHEET, fault))
        return false;
    if (archive_could_be(input))
        return refuse_sheet(fault, MESSAGE("sheet_is_json"));
    if (strstr(input->at, "\n{") && strstr(input->at, "\"format_version\""))
        return refuse_sheet(fault, MESSAGE("sheet_precedes_archive"));
    return !too_large ||
           refuse_sheet(fault, MESSAGE("sheet_file_too_large", ARG_INT("mib", SCORE_SHEET_MIB)));
}

bool score_sheet_read(Input *input, const Scorekeeper *keeper, Archive *out, cJSON *warnings, Fault *fault)
{
    *fault = (Fault){0};
    if (!require_score_sheet(input, fault)) {
        fault->line = 1;
        return false;
    }
    Sheet sheet = {
        .lines = {input->at, input->end, .warnings = warnings},
        .scorer = {keeper ? *keeper : (Scorekeeper){0}, out, .latest = events_new()},
        .turn = {.seat = NONE},
        .fault = fault,
    };
    bool read = read_all(&sheet);
    if (read)
        *fault = (Fault){0};
    out->details = sheet.heading.details;
    out->from_score_sheet = true;
    g_array_unref(sheet.scorer.latest);
    heading_free(&sheet.heading);
    lines_free(&sheet.lines);
    return read;
}
