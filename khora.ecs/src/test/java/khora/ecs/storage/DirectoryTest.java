package khora.ecs.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import khora.api.ecs.Entity;
import org.junit.jupiter.api.Test;

class DirectoryTest {
    @Test
    void anIndexIsRetiredRatherThanLettingItsGenerationWrap() {
        Directory directory = new Directory(10);
        directory.pushFree(Directory.index(directory.appendIndex(-2)));
        List<Long> ids = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            long id = directory.reserve();
            directory.place(id, 1, 0);
            ids.forEach(stale -> assertThat(directory.locate(stale)).isEqualTo(Directory.NOWHERE));
            ids.add(id);
            directory.release(id);
        }
        assertThat(ids).extracting(Directory::index).containsExactly(0, 0, 1);
        assertThat(directory.locate(Entity.NO_ID)).isEqualTo(Directory.NOWHERE);
    }
}
