package khora.ecs.save;

import java.io.IOException;
import khora.ecs.storage.PageAllocator;

/** Adds up the pages that the sections of one save may need, so that a load which cannot fit is refused before it begins. */
public final class PageDemand {
    private long archetypes;
    private long pages;

    PageDemand() {}

    /** Returns how many archetypes the sections so far may have filled. */
    public long archetypes() {
        return archetypes;
    }

    /** Counts more archetypes and new pages, and throws if the world has no room for all the pages. */
    public void add(PageAllocator allocator, long moreArchetypes, long morePages) throws IOException {
        archetypes += moreArchetypes;
        pages += morePages;
        if (!allocator.hasRoomFor(pages)) {
            throw new IOException("its archetypes would pass this world's limit of " + allocator.limit() + " pages");
        }
    }
}
