#include "genome/contig.h"

#include <algorithm>

namespace sigsift {

void Sequence::read_across_end(std::int64_t start, std::int64_t count, Base* out) {
  std::fill_n(out, count, kOutside);
  const std::int64_t first = std::max<std::int64_t>(start, 0);
  const std::int64_t end = std::min(start + count, length_);
  if (first < end) read_inside(first, end - first, out + (first - start));
}

// Going through the file once, in order, decompresses no block twice.
void PagedSequence::plan(const std::vector<std::int32_t>& positions) {
  constexpr std::int64_t kFlank = 32;
  std::vector<bool> wanted(pages_.size());
  for (const std::int64_t position : positions) {
    for (const std::int64_t edge : {position - kFlank, position + kFlank}) {
      if (edge >= 0 && edge < length()) wanted[edge / kPageSize] = true;
    }
  }
  for (std::size_t index = 0; index < wanted.size(); ++index) {
    if (wanted[index]) page(static_cast<std::int64_t>(index));
  }
}

const PagedSequence::Page& PagedSequence::page(std::int64_t index) {
  std::unique_ptr<Page>& page = pages_[index];
  if (!page) {
    executor_.checkpoint();
    page = std::make_unique<Page>();
    const std::int64_t start = index * kPageSize;
    decode(start, std::min(kPageSize, length() - start), page->data());
  }
  return *page;
}

void PagedSequence::read_inside(std::int64_t start, std::int64_t count, Base* out) {
  while (count > 0) {
    const std::int64_t within = start % kPageSize;
    const std::int64_t step = std::min(count, kPageSize - within);
    out = std::copy_n(page(start / kPageSize).data() + within, step, out);
    start += step;
    count -= step;
  }
}

}  // namespace sigsift
