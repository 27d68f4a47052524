// simdjson-query grouped|filtered FILE: answer a question of bench/experiments/json.sh with
// simdjson's on-demand API, on one thread. It is written for speed alone: it knows the members'
// types and their order, stops reading a row once it has them, and copies no key twice.

#include <simdjson.h>

#include <cstdio>
#include <deque>
#include <fcntl.h>
#include <string>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unordered_map>

struct group {
    uint64_t count = 0, bytes = 0;
    double ms = 0;
};

static std::deque<std::string> keys;
static std::unordered_map<std::string_view, group> groups;

static group &count_row(std::string_view key)
{
    auto found = groups.find(key);

    if (found == groups.end())
        found = groups.emplace(keys.emplace_back(key), group()).first;
    found->second.count++;
    return found->second;
}

// The file is mapped over some zeros, which are the padding that simdjson needs.
static const char *map_padded(int descriptor, size_t size)
{
    void *room = mmap(nullptr, size + simdjson::SIMDJSON_PADDING, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

    if (room == MAP_FAILED || mmap(room, size, PROT_READ, MAP_PRIVATE | MAP_FIXED, descriptor, 0) == MAP_FAILED)
        return nullptr;
    return static_cast<const char *>(room);
}

int main(int count, char **words)
{
    struct stat status;
    int descriptor = count == 3 ? open(words[2], O_RDONLY) : -1;
    const char *text = fstat(descriptor, &status) ? nullptr : map_padded(descriptor, status.st_size);

    if (!text) {
        perror("simdjson-query");
        return 1;
    }
    bool is_filtered = words[1] == std::string_view("filtered");
    simdjson::ondemand::parser parser;

    parser.threaded = false;
    simdjson::ondemand::document_stream rows = parser.iterate_many(text, status.st_size, 64 << 10);

    for (auto row : rows) {
        simdjson::ondemand::object members = row.get_object();

        if (!is_filtered) {
            group &sums = count_row(members.find_field("service"));

            sums.bytes += uint64_t(members.find_field("bytes"));
        } else if (std::string_view(members.find_field("level")) == "error") {
            group &sums = count_row(members.find_field("http").find_field("route"));

            sums.ms += double(members.find_field("ms"));
        }
    }
    puts("key,count,figure");
    for (auto &[key, sums] : groups)
        printf("%.*s,%lu,%.15g\n", int(key.size()), key.data(), sums.count,
               is_filtered ? sums.ms / sums.count : double(sums.bytes));
}
