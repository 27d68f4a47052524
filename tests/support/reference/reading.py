"""Files become a summary, by docs/dialects.md."""

import copy
import functools
import itertools
import re

from .clocks import Clocks
from .columns import UNNUMBERED, WHOLE_LINE, Heading, name_hash
from .conditions import Judge
from .evidence import kind
from .figures import check_choices
from .lines import SYSLOG_COLUMNS, Lines, Syslog, is_syslog
from .logs import COLUMNS, Line, Log, find_referer, is_log
from .openings import SETTING, Block, title_size
from .questions import Question
from .recognition import JSON, PREVIEW_SIZE, Preview, has_bad_quote, is_blank
from .rows import BLANK_RUNS, LINE_END, MARKS, Challenge, Csv, Row, Use, line_at
from .rules import Repeats, WordCounts, is_common, label_column
from .summary import ONE, Refusal, Summary, subject_title
from .times import Undecided, is_written_like_one
from .units import PLAIN, Amounts
from .values import BadRow, MissingValue, Values, read_value

OWN_NAMES = {Log: COLUMNS, Syslog: SYSLOG_COLUMNS, Lines: [b"line"]}
LOGS = Log, Syslog
MAX_ROW = 16 * 2**20
STRICT_MAX_NAMES = 10000
TENTHS = rb"-?[1-9]?\d\.\d"
CHALLENGE_ROW = re.compile(rb'[^";][^;]*;' + TENTHS)
UTF8_MARK = b"\xef\xbb\xbf"
UTF16_MARKS = (b"\xff\xfe", b"\xfe\xff")
NOT_TEXT = (b"\xff\xfe\0\0", b"\0\0\xfe\xff", b"\x1f\x8b", b"\x28\xb5\x2f\xfd", b"\xfd7zXZ\0",
            b"BZh91AY&SY", b"PK\3\4", b"\xd0\xcf\x11\xe0", b"PAR1\x15", b"1brc-partial ",
            b"%PDF-1.", b"\x5d\0\0")


def is_utf8(text):
    return text.decode("utf-8", "ignore").encode() == text


def is_binary(data, delimiter):
    if re.match(rb"(\0[^\0]){4}|([^\0]\0){4}", data):
        return True
    controls = re.findall(rb"[\0-\6\x0e-\x1a\x1c-\x1f]", data[:1024])
    controls = [byte for byte in controls if byte != delimiter]
    return len(set(controls)) >= 3 and 32 * len(controls) >= len(data[:1024])


def is_list(data):
    sample = data if len(data) < 1024 else data[:1024].rstrip(b"\0")
    return len(re.findall(rb"(?<=[^\0])\0(?!\0)", sample)) > len(re.findall(rb"[\r\n]", sample))


class Reader:
    """Adds files to a summary. It is at the offset `at` of `data`."""

    def __init__(self, options):
        self.options = options
        self.summary = Summary(key_columns=len(options.keys))
        self.missing = self.bad = 0
        self.first_titles = {}

    def read_file(self, path, data):
        self.path, self.data, self.at = path, data, 0
        self.is_recognised = False
        self.read_signature()
        if self.options.strict:
            self.is_recognised = True
            self.read_strictly()
            return
        for _ in range(min(self.options.skip, len(self.data))):
            self.drop_line()
        if self.find_first_row():
            is_guessed = not (self.delimiter or self.marked or self.options.as_is
                              or self.options.source)
            if isinstance(self.dialect, Csv) and is_guessed:
                if is_log(line_at(self.data, self.first.next)[0]):
                    self.refuse("a first line that is no log's, above one that is")
            if isinstance(self.dialect, Syslog) and self.may_be_table():
                self.refuse("a system log or a table")
            self.untitled, self.doubt_at, self.word_counts, self.retitled_at = 0, None, None, None
            self.has_header = self.guess_header()
            self.find_columns()
            self.read_header()
            self.is_recognised = True
            self.settle_rules()
            self.read_rows()

    def refuse(self, reason):
        if not self.is_recognised:
            self.refuse_json()
        line = len(re.findall(rb"\r\n|\r|\n", self.data[:self.at])) + 1
        raise Refusal(reason, line, self.path)

    def in_range(self):
        return self.options.range is None or self.at in self.options.range

    def at_comment(self):
        return self.options.comment and self.data.startswith(self.options.comment, self.at)

    def drop_line(self):
        line, after = line_at(self.data, self.at)
        if len(line) > MAX_ROW:
            self.refuse("too long a line")
        self.at = after

    def read_signature(self):
        if self.data.startswith(NOT_TEXT):
            raise Refusal("not text")
        if self.data.startswith(UTF16_MARKS):
            if self.options.range is not None:
                raise Refusal("a range of UTF-16")
            try:
                self.data = UTF8_MARK + self.data.decode("utf-16").encode()
            except UnicodeError:
                raise Refusal("malformed UTF-16") from None
        if self.data.startswith(UTF8_MARK):
            if self.options.strict:
                self.refuse("a byte-order mark")
            self.at = len(UTF8_MARK)
        elif not (self.options.as_is or self.options.strict):
            if is_binary(self.data, self.options.delimiter):
                raise Refusal("binary")
            if is_list(self.data):
                raise Refusal("a list between NULs")

    def read_strictly(self):
        pattern = re.compile(rb"([^;\r\n]{1,100});(%s)\n" % TENTHS)
        while self.at < len(self.data):
            if self.in_range():
                match = pattern.match(self.data, self.at)
                if not match or not is_utf8(match[1]) or match[1].startswith(UTF8_MARK):
                    self.refuse("not a row of the challenge")
                self.summary.add((match[1],), *read_value(match[2], False))
                self.summary.question = self.summary.question or Question(self.options)
                title = self.summary.question.fact_title(self.summary.question.numbers[0])
                self.summary.note(title, "places", 0, 18)
                self.summary.note(title, "plain")
                if len(self.summary.rows) > STRICT_MAX_NAMES:
                    raise Refusal("too many names")
            self.at = LINE_END.search(self.data, self.at).end()

    def split(self):
        """The row here. It fails for the faults that no option skips."""
        row = self.dialect.split(self.data, self.at)
        if row.size > MAX_ROW:
            self.refuse("too long a row")
        if row.unclosed or (row.breaks and row.stray_text):
            self.refuse("a quote that is not closed")
        return row

    def has_names(self, fields):
        heading = Heading(fields, has_names=True)
        try:
            question = self.summary.question or Question(self.options, heading)
        except Refusal:  # only the row that turns out to be the header can make a question wrong
            question = Question(self.options)
        return all(column.number or heading.candidates(column) for column in question.typed)

    def look(self):
        self.preview = Preview(self.data, self.at, self.options)
        return self.preview

    def judge_block(self, line):
        """Move to a header behind #, or past comments."""
        if SETTING.match(line):
            self.drop_line()
            return
        self.passed_block = True
        block = Block(self.look(), self.delimiter, self.has_names)
        self.marked = block.header
        self.at += self.marked.offset if self.marked else block.size

    def marked_dialect(self):
        options, is_log = self.options, self.marked.keyword == b"field"
        dialect = Csv(self.marked.delimiter, options)
        dialect.is_marked = True
        if is_log:
            dialect.values = Values(options, log=True)
            dialect.style = options.quotes or ("none" if self.marked.delimiter == b"\t" else None)
        return dialect

    def is_syslog(self, line):
        return not Question(self.options).asks_only_first() \
            and is_syslog(self.data[self.at:self.at + len(line) + PREVIEW_SIZE])

    def may_be_table(self):
        options = self.options
        question = Question(options)
        has_columns = question.typed or question.keys or options.header or options.no_header
        if options.source or question.names_a_column() or not has_columns:
            return False
        rows = itertools.islice(self.look().rows(self.dialect, 0), 16)
        return set(b",;\t|").intersection(*(row.raw for row in rows))

    def find_first_line(self):
        self.dialect = Lines(self.options)
        while self.at < len(self.data):
            if self.data.startswith(bytes(1024), self.at):
                self.refuse("a hole")
            self.first = self.split()
            if self.first.fields:
                return True
            self.at = self.first.next
        return False

    def choose_dialect(self, line):
        """None if the start of the file has moved."""
        options, delimiter = self.options, self.delimiter
        if self.marked:
            return self.marked_dialect()
        is_open = not (delimiter or options.source)
        if options.source == "log" or (is_open and is_log(line)):
            return Log(options)
        if options.source == "syslog" or (is_open and self.is_syslog(line)):
            return Syslog(options)
        if options.source == "w3c":
            at = self.at
            if line.startswith(b"#"):
                self.judge_block(line)
            if not (SETTING.match(line) or (self.marked and self.marked.keyword == b"field")):
                self.at = at
                self.refuse("no #Fields")
            return None
        if is_open and not options.chose_columns and CHALLENGE_ROW.fullmatch(line):
            return Challenge(options)
        if line.startswith(b"#") and not (self.passed_block or options.no_header
                                          or delimiter == b"#"):
            return self.judge_block(line)
        if self.seeks_names:
            self.seeks_names = False
            offset = self.look().header_offset(delimiter, self.has_names)
            self.at, self.passed_title = self.at + offset, offset > 0
        self.look()
        if not (self.passed_title or delimiter == BLANK_RUNS):
            may_count = not self.summary.question and Question(self.options).has_keys_alone
            size = title_size(self.preview, delimiter, self.has_names, not self.needs_two,
                              may_count)
            if size is None:
                self.refuse("one column above a table")
            if size:
                self.at, self.passed_title = self.at + size, True
                return None
        delimiter = delimiter or self.preview.delimiter()
        if delimiter is None:
            self.refuse("an ambiguous delimiter")
        return Csv(delimiter, options)

    def split_first(self):
        if not self.marked:
            return self.split()
        row = self.dialect.split(self.marked.names(), 0)
        if row.unclosed:
            self.refuse("a quote that is not closed")
        row.next = line_at(self.data, self.at)[1]
        return row

    def find_first_row(self):
        options, self.delimiter = self.options, self.options.delimiter
        self.needs_two = not (self.summary.question or Question(options)).needs_one_field()
        self.seeks_names = options.header
        self.marked = self.passed_block = self.passed_title = self.sep = None
        if options.source == "lines":
            return self.find_first_line()
        while (at := MARKS.match(self.data, self.at).end()) < len(self.data):
            self.at = at
            line, _ = line_at(self.data, self.at)
            if not line or self.at_comment():
                self.drop_line()
            elif re.fullmatch(b'sep=[^"\0]', line, re.IGNORECASE):
                self.delimiter, self.sep = options.delimiter or line[-1:], line[-1:]
                self.drop_line()
            elif dialect := self.choose_dialect(line):
                self.dialect = dialect
                if self.data.startswith(bytes(1024), self.at) and not isinstance(dialect, LOGS):
                    self.refuse("a hole")
                self.first = self.split_first()
                if not is_blank(self.first):
                    if isinstance(self.dialect, LOGS):
                        return True
                    is_single = len(self.first.fields) == 1
                    if (is_single or self.first.stray_text) and not self.delimiter:
                        self.refuse_json()
                    is_junk = is_single and self.needs_two and options.skip_bad
                    if not is_junk or options.header or self.marked:
                        return True
                    self.bad += 1
                    self.passed_title = True
                self.at, self.marked = self.first.next, None
        return False

    def refuse_json(self):
        if JSON.match(self.data, self.at):
            raise Refusal("JSON")

    def guess_header(self):
        """Whether the first row is a header, as far as that is known before the columns are."""
        self.verdict, self.header_row = "data", copy.deepcopy(self.first)
        if self.marked or self.options.no_header or type(self.dialect) in OWN_NAMES:
            return bool(self.marked)
        if isinstance(self.dialect, Challenge):
            return self.options.header
        below = self.first.next - self.at
        if self.preview.has_row_names(self.dialect, self.first, below):
            self.first.fields.insert(0, b"")
            self.untitled = 1
            return True
        if not self.options.header:
            self.verdict = self.preview.verdict(self.dialect, self.first, below)
        return self.options.header or self.verdict == "header"

    def find_columns(self):
        options, first = self.options, self.first
        if isinstance(self.dialect, Log):
            self.lead, quoted = find_referer(self.data[self.at:self.at + first.size + PREVIEW_SIZE])
            names = COLUMNS[:-2] + [None] * (self.lead + quoted) + COLUMNS[-2:]
            self.heading = Heading(names, len(names), has_names=True, is_ragged=True,
                                   unnumbered=b"vhost")
        elif names := OWN_NAMES.get(type(self.dialect)):
            self.first = Row(names, first.size, first.next)
            self.heading = Heading(names, len(names), has_names=True)
        else:
            self.heading = Heading(first.fields, first.width(), self.has_header, options.no_header,
                                   self.dialect.is_ragged and not self.has_header)
        question = self.summary.question = self.summary.question or Question(options, self.heading)
        self.numbers = question.bind(self.heading)
        self.has_header |= question.names_a_column() and type(self.dialect) not in OWN_NAMES

    def read_header(self):
        question = self.summary.question
        columns = [1 if self.numbers[column] == WHOLE_LINE else self.numbers[column]
                   for column in question.columns()]
        values = [self.numbers[column] for column in question.numbers]
        whole_values = [None if column.suffix() or column.number == WHOLE_LINE
                        else self.numbers[column] for column in question.numbers]
        self.dialect.use = Use(len(self.first.fields), self.first.width(), columns, whole_values,
                               self.has_header)
        usual = copy.copy(self.dialect)  # the start of a file is read as without a range
        usual.options = copy.copy(self.options)
        usual.options.range = None
        row = self.split_first() if self.marked else usual.split(self.data, self.at)
        if row.unclosed or (row.breaks and row.stray_text):
            self.refuse("a quote that is not closed")
        if not self.untitled and row.fields != self.first.fields:
            self.first = row  # a quote that was taken for free text lies in a used column
            self.find_columns()
        firsts = [self.field(self.first, number) for number in values]
        has_words = values and all(kind(text, self.dialect.values) == "word"
                                   and not is_written_like_one(text) for text in firsts)
        self.has_header |= bool(has_words) and self.verdict not in ("data", "mixed")
        if self.has_header:
            self.dialect.use.header = self.heading.has_names = True
            self.heading.is_ragged = False
        elif self.verdict == "open":
            self.doubt_at = self.at if self.first.width() > 1 and not values else None
        elif self.verdict != "data":
            self.doubt_at = self.at
        question.take_titles(self.summary, self.heading, self.numbers)
        check_choices(question, self.summary)
        if self.has_header:
            self.compare_titles()
            self.at = self.first.next

    def compare_titles(self):
        question, self.is_recognised = self.summary.question, True
        for column in [] if self.options.as_is else question.columns():
            if column.number not in (0, WHOLE_LINE):
                title = name_hash(self.field(self.first, self.numbers[column]))
                if self.first_titles.setdefault(column.number, title) != title:
                    self.retitled_at = self.at
                self.summary.note(question.fact_title(column), "title", title, title)

    def settle_rules(self):
        """Choose the rules that the preview of the data calls for."""
        options, dialect = self.options, self.dialect
        self.has_rules = isinstance(dialect, Csv) and not options.as_is
        self.preview = preview = Preview(self.data, self.at, options, has_first_line=False)
        dialect.sep = self.has_rules and self.sep
        if not (self.has_rules and self.has_header):
            return
        if not self.marked:
            dialect.repeats = Repeats(self.header_row, dialect)
            second = next(preview.rows(dialect, 0), None)
            if second and preview.fits(dialect, second, self.first):
                if preview.evidence(dialect, second, second.next, self.first).is_second_header():
                    self.doubt_at = self.at + second.start
        if dialect.runs and not options.ragged:
            is_exact = self.marked and self.marked.keyword == b"field"
            if not is_exact and self.has_joined_title():
                self.first.fields[self.first.width() - 1] = b""
            self.word_counts = WordCounts(self.first.width(), preview.rows(dialect, 0),
                                          dialect.values, is_exact)

    def has_joined_title(self):
        width = self.first.width()
        rows = list(itertools.islice(self.preview.rows(self.dialect, 0), 16))
        is_used = any(width <= self.numbers[column] < WHOLE_LINE
                      for column in self.summary.question.columns())
        return re.search(rb"(\A|[\0- ])[A-Z][^\0- ]* [a-z][^\0- ]*[ \t]*\Z", self.header_row.raw) \
            and not is_used and 2 * sum(row.width() == width - 1 for row in rows) > len(rows)

    def field(self, row, number):
        """Where rows may have any number of fields, each has its own last one."""
        if number == WHOLE_LINE:
            return row.raw
        if number > 0:
            return row.field(number)
        if isinstance(row, Line) and row.last + 1 + number in row.in_quotes \
                and self.heading.fields[row.last + number:][:1] in ([b"referer"], [b"agent"]):
            return b""
        if self.dialect.is_ragged:
            return row.from_end(number)
        return row.field(len(self.first.fields) + 1 + number)

    def cells(self, row):
        def cell(column, whole=False):
            text = self.field(row, self.numbers[column])
            text = bytes(text) if column.number < 0 else text
            return text if whole else column.cut(text)
        return cell

    def first_rows(self, at):
        """The cells of the sound rows in the preview from an offset on."""
        text = self.data[:at + PREVIEW_SIZE]
        while at < len(text):
            row = self.dialect.split(text, at)
            if len(text) < len(self.data) and (row.unclosed or at + row.size == len(text)):
                return
            is_repeat = self.dialect.repeats and self.dialect.repeats.has(row)
            if row.width() and not (is_repeat or self.shape_fault(row) or self.dialect.drops(row)
                                    or self.changes_columns(row)):
                yield self.cells(row)
            at = row.next

    def read_rows(self):
        self.marks, self.total, self.has_ended = {}, None, False
        summary, values = self.summary, self.dialect.values
        values.clocks = Clocks(summary, values, functools.partial(self.first_rows, self.at))
        values.judge = Judge(summary, values, values.clocks)
        summary.question.open_file(summary, values, self.at < len(self.data))
        if self.retitled_at is not None:  # if a test misfits the file too, either error will do
            self.at = self.retitled_at
            self.refuse("other titles than in the first header")
        self.note_points(itertools.islice(self.first_rows(self.at), 256), can_settle=True)
        while self.at < len(self.data):
            if not self.in_range():
                if self.total:
                    self.judge_row(self.dialect.split(self.data, self.at), False)
                self.at = self.dialect.next_line(self.data, self.at)
            elif self.at_comment() and not isinstance(self.dialect, LOGS):
                self.drop_line()
            else:
                row = self.split()
                if row.breaks and self.options.range is not None:
                    self.refuse("a line break inside quotes, in a range")
                try:
                    is_counted = self.count(row)
                except BadRow as fault:
                    is_counted = False
                    self.skip(fault)
                except Undecided as fault:
                    self.refuse(str(fault))
                self.judge_row(row, is_counted)
                self.at = row.next
        self.check_total()
        self.check_marks()

    def role(self, row):
        """To the search for a total: ordinary, aside, or the column of its label."""
        if row.breaks or row.unclosed:
            return "ordinary"
        is_note = row.width() == 1 < self.first.width()
        if is_note or not row.width() or self.shape_fault(row) or self.dialect.drops(row):
            return "aside"
        return label_column(row, self.dialect) or "ordinary"

    def judge_row(self, row, is_counted):
        if is_counted and self.at == self.doubt_at:
            self.refuse("a row that may be a header")
        role = self.has_rules and not self.has_ended and self.role(row)
        if role == "aside" and self.dialect.repeats and not row.stray_text \
                and self.dialect.repeats.has(row):
            self.has_ended = bool(self.total) and not self.is_common(self.total[1])
            self.total = self.total if self.has_ended else None
        elif role == "ordinary":
            self.total = None
        elif is_counted and role and role != "aside":
            last = row.last if self.dialect.is_ragged else len(self.first.fields)
            keys = {self.numbers[key] % (last + 1) if self.numbers[key] < 0 else self.numbers[key]
                    for key in self.summary.question.keys}
            if any(figure.name == "share" for figure in self.summary.question.figures):
                keys = set()
            texts = [test.text for test in self.summary.question.all_tests()]
            if not keys & {role, WHOLE_LINE} and row.field(role) not in texts:
                self.total = self.at, role

    def check_total(self):
        if self.total and not self.is_common(self.total[1]):
            self.at = self.total[0]
            self.refuse("a last row that may be a total")

    def is_common(self, column):
        return is_common([(row.start + row.size - len(row.raw), row.next, self.role(row))
                          for row in self.preview.rows(self.dialect, 0)], column)

    def note_marks(self, columns, cell, is_tested=False):
        """Keep where each column first has a decimal comma, and what may be thousands."""
        question = self.summary.question
        for column in columns:
            values, title = question.values_of(column, self.dialect.values), \
                question.fact_title(column)
            if values.failure(cell(column)):
                continue
            if mark := values.mark(cell(column)):
                self.marks.setdefault(title, {}).setdefault(mark, self.at)
                self.summary.note(title, mark)
            value, decimals = values.read(cell(column))
            for index, subject in enumerate(question.numbers):
                if subject.identity() == column.identity() and values.is_tiny(cell(column), value) \
                        and not (is_tested and question.may_be_times(subject)):
                    self.summary.note(subject_title(index), "tiny")
            if self.has_semicolons() and not (values.decimal_comma or values.thousands):
                is_doubtful = decimals == 0 or (decimals == 3 and ONE <= abs(value) < 1000 * ONE)
                self.summary.note(title, "places", *[decimals] * 2 if is_doubtful else (0, 18))

    def note_points(self, rows, can_settle):
        """Any row may cast doubt on a point, and the first may settle it, even if dropped."""
        question, values = self.summary.question, self.dialect.values
        if values.decimal_comma or values.thousands or not question.tests \
                or not self.has_semicolons():
            return
        for cell, column in itertools.product(rows, question.numbers):
            amounts, text = Amounts(values), cell(column)
            if column.part != (0, None) or amounts.failure(text) or amounts.mark(text) == "grouped":
                continue
            is_whole = amounts.mark(text) == "comma" or amounts.read(text)[1] == 0
            if can_settle or (is_whole and text[-4:-3] != b"."
                              and column in question.read_as_numbers(values)):
                self.summary.note(question.fact_title(column), "places", 0, 0 if is_whole else 18)

    def has_semicolons(self):
        return isinstance(self.dialect, Challenge) or getattr(self.dialect, "stops", b"") == b";"

    def check_marks(self):
        for title, values in self.dialect.values.columns.items():
            if values.unit:
                code = int.from_bytes(values.unit, "little")
                self.summary.note(title, "plain" if values.unit == PLAIN else "unit", code, code)
        for column in self.summary.question.columns():
            firsts = self.marks.get(self.summary.question.fact_title(column), {})
            if "comma" in firsts and "grouped" in firsts:
                self.at = firsts["grouped"]
                self.refuse("decimal commas beside points that may mark thousands")
        self.summary.check_facts()

    def shape_fault(self, row):
        if has_bad_quote(row):
            return "text after a quote"
        if not row.width():
            return None
        count, first = len(row.fields), self.first
        if count != len(first.fields) and not self.dialect.is_ragged:
            if not row.width() <= first.width() <= count:
                return "another number of fields"
        if self.word_counts and self.word_counts.is_bad(row):
            return "another number of words"
        return "an empty name" if isinstance(self.dialect, Challenge) and not row.field(1) else None

    def changes_columns(self, row):
        dialect = self.dialect
        if row.stray_text or row.unclosed or not row.width():
            return bool(self.marked) and self.marked.is_contradicted_by(row.raw)
        if isinstance(dialect, Log):
            return row.lead not in (-1, self.lead) and any(
                not column.number and 11 < self.numbers[column] < UNNUMBERED
                for column in self.summary.question.columns())
        if dialect.sep and re.fullmatch(b'sep=[^"\0]', row.raw, re.IGNORECASE):
            return not dialect.is_sep_line(row)
        return bool(dialect.repeats) and dialect.repeats.is_shuffled(row)

    def count(self, row):
        """Whether the row was counted."""
        if self.changes_columns(row):
            self.refuse("other columns")
        if self.dialect.is_sep_line(row):
            return False
        if self.dialect.repeats and not row.stray_text and self.dialect.repeats.has(row):
            if self.dialect.repeats.is_ambiguous:
                self.refuse("a row like a header of numbers")
            return False
        if fault := self.shape_fault(row):
            raise BadRow(fault)
        if not row.width():
            return False
        cell, question, values = self.cells(row), self.summary.question, self.dialect.values
        self.note_points([cell], can_settle=False)
        self.note_marks(question.compared_as_numbers(values), cell, is_tested=True)
        is_counted = question.count(self.summary, cell, values)
        if is_counted:
            self.note_marks(question.read_as_numbers(values), cell)
        return is_counted

    def skip(self, fault):
        if self.options.skip_missing and isinstance(fault, MissingValue):
            self.missing += 1
        elif self.options.skip_bad:
            self.bad += 1
        else:
            self.refuse(str(fault))
