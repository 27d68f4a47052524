/* getline BUFFER PATIENCE <FILE: what read-lines does, with the C library's getline.
 *
 * The stream gets a buffer of the same size, and is spared its locking.
 */
#define _GNU_SOURCE
#include <err.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <unistd.h>

/* As in repeat.inc. */
struct repetition {
    unsigned long runs, least_ns, total_ns, most_ns, faults, result;
};
void repeat_run(struct repetition *, unsigned long (*routine)(void), unsigned long patience);

static size_t buffer_size;
static unsigned long lines;

/* Makes one timed run, and returns the bytes of the file. */
static unsigned long read_all(void)
{
    char *buffer = malloc(buffer_size), *line = NULL;
    FILE *stream = fdopen(dup(STDIN_FILENO), "r");
    if (!buffer || !stream || lseek(STDIN_FILENO, 0, SEEK_SET) != 0
        || setvbuf(stream, buffer, _IOFBF, buffer_size) != 0)
        err(1, "standard input");
    __fsetlocking(stream, FSETLOCKING_BYCALLER);

    unsigned long count = 0, bytes = 0;
    size_t capacity = 0;
    for (ssize_t size; (size = getline(&line, &capacity, stream)) > 0; count++)
        bytes += (size_t)size;
    if (!feof(stream))
        err(1, "standard input");

    fclose(stream);
    free(line);
    free(buffer);
    lines = count;
    return bytes;
}

int main(int argc, char **argv)
{
    if (argc != 3 || (buffer_size = strtoul(argv[1], NULL, 10)) == 0)
        errx(1, "expected BUFFER PATIENCE");

    struct repetition timed = {0};
    repeat_run(&timed, read_all, strtoul(argv[2], NULL, 10));
    fprintf(stderr, "timing: ns=%lu mean_ns=%lu max_ns=%lu bytes_per_s=%.0f faults=%lu runs=%lu\n",
            timed.least_ns, timed.total_ns / timed.runs, timed.most_ns,
            1e9 * (double)timed.result / (double)timed.least_ns, timed.faults, timed.runs);
    printf("%lu %lu\n", lines, timed.result - lines);
    return 0;
}
