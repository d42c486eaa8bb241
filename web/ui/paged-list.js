import { t } from '../text/messages.js';
import { button } from './controls.js';
import { Resource } from './resource.js';

/**
 * The first items of a long list, and a button for more.
 * @template Item
 * @extends {Resource<{items: Item[], hasMore: boolean}>}
 */
export class PagedList extends Resource {
  /**
   * @param {number} pageSize
   * @param {(wanted: number) => Promise<Item[]>} fetchFirst
   */
  constructor(pageSize, fetchFirst) {
    super(async () => {
      const { shown } = this;
      const items = await fetchFirst(shown + 1);
      return { items: items.slice(0, shown), hasMore: items.length > shown };
    });
    this.pageSize = this.shown = pageSize;
  }

  get items() {
    return this.value?.items ?? [];
  }

  moreButton() {
    const showMore = () => {
      this.shown += 2 * this.pageSize;
      return this.load();
    };
    return this.value?.hasMore && button(t('show_more'), showMore, { class: 'plain' });
  }
}
